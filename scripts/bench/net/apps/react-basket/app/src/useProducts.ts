import { useEffect, useState } from "react";
import { fetchProducts, type Product } from "./api";

export function useProducts(storeId: string) {
  const [products, setProducts] = useState<Product[]>([]);
  const [loading, setLoading] = useState(true);
  const [error, setError] = useState<string | null>(null);
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let stale = false;
    setLoading(true);
    setError(null);
    fetchProducts(storeId)
      .then((loaded) => {
        if (stale) return;
        setProducts(loaded);
        setLoading(false);
      })
      .catch((cause: Error) => {
        if (stale) return;
        setError(cause.message);
        setLoading(false);
      });
    return () => {
      stale = true;
    };
  }, [storeId, attempt]);

  return { products, loading, error, retry: () => setAttempt((n) => n + 1) };
}
