import { useBasket } from "./BasketContext";
import { formatPrice } from "./pricing";

export function BasketSummary() {
  const { lines, totals, dispatch } = useBasket();
  if (lines.length === 0) return <p>Your basket is empty</p>;

  const setQuantity = (id: string, quantity: number) => dispatch({ type: "setQuantity", id, quantity });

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
            <button
              aria-label={`Remove ${product.name}`}
              onClick={() => dispatch({ type: "remove", id: product.id })}
            >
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
