import type { Product } from "./api";

interface State {
  products: Product[];
  status: "loading" | "ready" | "failed";
  error: string | null;
  attempt: number;
}

type Action =
  | { type: "requested" }
  | { type: "loaded"; products: Product[] }
  | { type: "failed"; error: string }
  | { type: "retried" };

export const initialState: State = { products: [], status: "loading", error: null, attempt: 0 };

export function catalogueReducer(state: State, action: Action): State {
  switch (action.type) {
    case "requested":
      return { ...state, status: "loading", error: null };
    case "loaded":
      return { ...state, status: "ready", products: action.products };
    case "failed":
      return { ...state, status: "failed", error: action.error };
    case "retried":
      return { ...state, attempt: state.attempt + 1 };
  }
}
