import { useBasket } from "./BasketContext";
import { formatPrice } from "./pricing";

export function BasketSummary() {
  const { lines, totals, setQuantity, remove } = useBasket();
  if (lines.length === 0) return <p>Your basket is empty</p>;

  return (
    <section aria-label="Basket">
      <ul>
        {lines.map(({ product, quantity }) => (
          <li key={product.id}>
            {quantity} × {product.name} <strong>{formatPrice(product.price * quantity)}</strong>
            <button
              aria-label={`Fewer ${product.name}`}
              onClick={() => setQuantity(product.id, quantity - 1)}
            >
              −
            </button>
            <button aria-label={`More ${product.name}`} onClick={() => setQuantity(product.id, quantity + 1)}>
              +
            </button>
            <button aria-label={`Remove ${product.name}`} onClick={() => remove(product.id)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
      <p>Subtotal: {formatPrice(totals.subtotal)}</p>
      {totals.discount > 0 && <p>Bulk discount: −{formatPrice(totals.discount)}</p>}
      <p>Delivery: {totals.delivery === 0 ? "Free" : formatPrice(totals.delivery)}</p>
      <p>Total: {formatPrice(totals.total)}</p>
    </section>
  );
}
