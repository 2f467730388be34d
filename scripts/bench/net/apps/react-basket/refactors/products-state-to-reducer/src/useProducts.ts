import { useEffect, useReducer } from "react";
import { fetchProducts } from "./api";
import { catalogueReducer, initialState } from "./catalogueReducer";

export function useProducts(storeId: string) {
  const [{ products, status, error, attempt }, dispatch] = useReducer(catalogueReducer, initialState);

  useEffect(() => {
    let current = true;
    async function load() {
      dispatch({ type: "requested" });
      try {
        const products = await fetchProducts(storeId);
        if (current) dispatch({ type: "loaded", products });
      } catch (cause) {
        if (current) dispatch({ type: "failed", error: (cause as Error).message });
      }
    }
    void load();
    return () => {
      current = false;
    };
  }, [storeId, attempt]);

  return { products, status, error, retry: () => dispatch({ type: "retried" }) };
}
