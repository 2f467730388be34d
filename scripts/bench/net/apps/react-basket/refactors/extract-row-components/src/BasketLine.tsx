import { useBasket, type Line } from "./BasketContext";
import { formatPrice } from "./pricing";

export function BasketLine({ product, quantity }: Line) {
  const { dispatch } = useBasket();
  const changeBy = (step: number) =>
    dispatch({ type: "setQuantity", id: product.id, quantity: quantity + step });

  return (
    <li>
      {quantity} × {product.name} <strong>{formatPrice(product.price * quantity)}</strong>
      <button aria-label={`Fewer ${product.name}`} onClick={() => changeBy(-1)}>
        −
      </button>
      <button aria-label={`More ${product.name}`} onClick={() => changeBy(1)}>
        +
      </button>
      <button
        aria-label={`Remove ${product.name}`}
        onClick={() => dispatch({ type: "remove", id: product.id })}
      >
        Remove
      </button>
    </li>
  );
}
