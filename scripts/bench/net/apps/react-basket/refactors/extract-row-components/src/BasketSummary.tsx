import { useBasket } from "./BasketContext";
import { BasketLine } from "./BasketLine";
import { formatPrice } from "./pricing";

export function BasketSummary() {
  const { lines, totals } = useBasket();
  if (lines.length === 0) return <p>Your basket is empty</p>;

  return (
    <section aria-label="Basket">
      <ul>
        {lines.map(({ product, quantity }) => (
          <BasketLine key={product.id} product={product} quantity={quantity} />
        ))}
      </ul>
      <p>Subtotal: {formatPrice(totals.subtotal)}</p>
      {totals.discount > 0 && <p>Bulk discount: −{formatPrice(totals.discount)}</p>}
      <p>Delivery: {totals.delivery === 0 ? "Free" : formatPrice(totals.delivery)}</p>
      <p>Total: {formatPrice(totals.total)}</p>
    </section>
  );
}
