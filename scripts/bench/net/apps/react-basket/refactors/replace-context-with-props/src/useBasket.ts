import { useReducer } from "react";
import type { Product } from "./api";
import { calculateTotals } from "./pricing";

export interface Line {
  product: Product;
  quantity: number;
}

type Action =
  | { type: "add"; product: Product }
  | { type: "setQuantity"; id: string; quantity: number }
  | { type: "remove"; id: string }
  | { type: "clear" };

function reducer(lines: Line[], action: Action): Line[] {
  switch (action.type) {
    case "add": {
      const existing = lines.find((line) => line.product.id === action.product.id);
      if (!existing) return [...lines, { product: action.product, quantity: 1 }];
      return reducer(lines, { type: "setQuantity", id: action.product.id, quantity: existing.quantity + 1 });
    }
    case "setQuantity":
      if (action.quantity <= 0) return reducer(lines, { type: "remove", id: action.id });
      return lines.map((line) =>
        line.product.id === action.id
          ? { ...line, quantity: Math.min(action.quantity, line.product.stock) }
          : line,
      );
    case "remove":
      return lines.filter((line) => line.product.id !== action.id);
    case "clear":
      return [];
  }
}

export function useBasket() {
  const [lines, dispatch] = useReducer(reducer, []);
  return { lines, totals: calculateTotals(lines), dispatch };
}

export type Basket = ReturnType<typeof useBasket>;
