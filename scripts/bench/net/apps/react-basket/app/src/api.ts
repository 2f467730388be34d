export interface Product {
  id: string;
  name: string;
  category: string;
  price: number;
  stock: number;
}

export interface Customer {
  name: string;
  email: string;
  postcode: string;
}

export interface Order {
  customer: Customer;
  items: { productId: string; quantity: number }[];
  total: number;
}

export async function fetchProducts(storeId: string): Promise<Product[]> {
  const response = await fetch(`/api/stores/${storeId}/products`);
  if (!response.ok) throw new Error(`Could not load products (${response.status})`);
  const body = await response.json();
  return body.products;
}

export async function placeOrder(storeId: string, order: Order): Promise<{ id: string }> {
  const response = await fetch(`/api/stores/${storeId}/orders`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(order),
  });
  if (response.status === 409) throw new Error("Some items have just sold out");
  if (!response.ok) throw new Error("We could not place your order");
  return response.json();
}
