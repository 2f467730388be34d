INSERT INTO users (email, role, token_hash) VALUES
  ('admin@example.com', 'admin', '1734d503f6aa6a047c36d113cbad769f719c93784b469b771c4c3e7c63adbefd'),
  ('customer@example.com', 'customer', '841a83127a9a23bcbe05090b3246580126b5510febc267d65bacc61b2260df8b'),
  ('other@example.com', 'customer', '04d53c16825958ba7d7c45fb56a503218906e4c7c8ccda1a40985cf97e89b36c');

INSERT INTO products (sku, name, category, price_cents, stock, archived) VALUES
  ('TEA-001', 'Assam', 'tea', 849, 40, false),
  ('TEA-002', 'Sencha', 'tea', 1250, 12, false),
  ('POT-001', 'Iron teapot', 'teaware', 4500, 2, false),
  ('CUP-001', 'Glass cup', 'teaware', 600, 0, false),
  ('TEA-003', 'Winter blend', 'tea', 990, 5, true);

INSERT INTO coupons (code, percent_off, expires_at) VALUES
  ('WELCOME10', 10, NULL),
  ('SPRING20', 20, '2020-06-01T00:00:00Z');
