import type { Product } from "../api";

export interface CartLine {
  product: Product;
  quantity: number;
}

export type CartAction =
  | { type: "add"; product: Product }
  | { type: "setQuantity"; id: string; quantity: number }
  | { type: "remove"; id: string }
  | { type: "clear" };

export function cartReducer(lines: CartLine[], action: CartAction): CartLine[] {
  switch (action.type) {
    case "add": {
      const existing = lines.find((line) => line.product.id === action.product.id);
      if (!existing) return [...lines, { product: action.product, quantity: 1 }];
      return cartReducer(lines, {
        type: "setQuantity",
        id: action.product.id,
        quantity: existing.quantity + 1,
      });
    }
    case "setQuantity":
      if (action.quantity <= 0) return cartReducer(lines, { type: "remove", id: action.id });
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
