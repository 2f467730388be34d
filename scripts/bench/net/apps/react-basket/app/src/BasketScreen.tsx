import { useEffect } from "react";
import { placeOrder, type Customer } from "./api";
import { BasketProvider, useBasket } from "./BasketContext";
import { BasketSummary } from "./BasketSummary";
import { CheckoutForm } from "./CheckoutForm";
import { ProductList } from "./ProductList";
import { useProducts } from "./useProducts";

export interface BasketScreenProps {
  storeId: string;
  onOrderPlaced: (orderId: string, total: number) => void;
  onCountChange?: (count: number) => void;
}

function Shop({ storeId, onOrderPlaced, onCountChange }: BasketScreenProps) {
  const { products, loading, error, retry } = useProducts(storeId);
  const { lines, totals, dispatch } = useBasket();

  // Prices and stock differ between stores, so a basket cannot be carried over.
  useEffect(() => dispatch({ type: "clear" }), [storeId, dispatch]);

  useEffect(() => {
    onCountChange?.(totals.count);
  }, [totals.count, onCountChange]);

  async function checkOut(customer: Customer) {
    const items = lines.map(({ product, quantity }) => ({ productId: product.id, quantity }));
    const order = await placeOrder(storeId, { customer, items, total: totals.total });
    dispatch({ type: "clear" });
    onOrderPlaced(order.id, totals.total);
  }

  if (loading) return <p role="status">Loading products…</p>;
  if (error) {
    return (
      <p role="alert">
        {error} <button onClick={retry}>Try again</button>
      </p>
    );
  }
  return (
    <main>
      <ProductList products={products} />
      <BasketSummary />
      {lines.length > 0 && <CheckoutForm onSubmit={checkOut} />}
    </main>
  );
}

export function BasketScreen(props: BasketScreenProps) {
  return (
    <BasketProvider>
      <Shop {...props} />
    </BasketProvider>
  );
}
