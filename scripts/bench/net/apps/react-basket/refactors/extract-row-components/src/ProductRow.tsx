import type { Product } from "./api";
import { formatPrice } from "./pricing";

export function ProductRow({ product, onAdd }: { product: Product; onAdd: () => void }) {
  const soldOut = product.stock === 0;
  return (
    <li>
      {product.name} <strong>{formatPrice(product.price)}</strong>
      <button aria-label={`Add ${product.name}`} disabled={soldOut} onClick={onAdd}>
        {soldOut ? "Sold out" : "Add"}
      </button>
    </li>
  );
}
