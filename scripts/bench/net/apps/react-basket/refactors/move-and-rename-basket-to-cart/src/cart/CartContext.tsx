import { createContext, useContext, useMemo, useReducer, type Dispatch, type ReactNode } from "react";
import { calculateTotals } from "../pricing";
import { cartReducer, type CartAction, type CartLine } from "./cartReducer";

interface Cart {
  lines: CartLine[];
  totals: ReturnType<typeof calculateTotals>;
  dispatch: Dispatch<CartAction>;
}

const CartContext = createContext<Cart | null>(null);

export function CartProvider({ children }: { children: ReactNode }) {
  const [lines, dispatch] = useReducer(cartReducer, []);
  const cart = useMemo(() => ({ lines, totals: calculateTotals(lines), dispatch }), [lines]);
  return <CartContext value={cart}>{children}</CartContext>;
}

export function useCart() {
  const cart = useContext(CartContext);
  if (!cart) throw new Error("useCart must be used inside a CartProvider");
  return cart;
}
