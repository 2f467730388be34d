import { useState } from "react";
import type { Product } from "./api";
import { useBasket } from "./BasketContext";
import { formatPrice } from "./pricing";

export function ProductList({ products }: { products: Product[] }) {
  const { add } = useBasket();
  const [search, setSearch] = useState("");
  const [category, setCategory] = useState("");
  const [inStockOnly, setInStockOnly] = useState(false);

  const categories = [...new Set(products.map((product) => product.category))].sort();
  const visible = products
    .filter((product) => product.name.toLowerCase().includes(search.trim().toLowerCase()))
    .filter((product) => !category || product.category === category)
    .filter((product) => !inStockOnly || product.stock > 0);

  return (
    <section aria-label="Products">
      <input aria-label="Search" value={search} onChange={(e) => setSearch(e.target.value)} />
      <select aria-label="Category" value={category} onChange={(e) => setCategory(e.target.value)}>
        <option value="">All categories</option>
        {categories.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <label>
        <input type="checkbox" checked={inStockOnly} onChange={(e) => setInStockOnly(e.target.checked)} />
        In stock only
      </label>
      <p>{`Showing ${visible.length} of ${products.length}`}</p>
      <ul>
        {visible.map((product) => (
          <li key={product.id}>
            {product.name} <strong>{formatPrice(product.price)}</strong>
            <button
              aria-label={`Add ${product.name}`}
              disabled={product.stock === 0}
              onClick={() => add(product)}
            >
              {product.stock === 0 ? "Sold out" : "Add"}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
