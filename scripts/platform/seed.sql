-- Puts the server back to the sample's records and rights: sample/data and sample/users.yaml, as Axelor stores them.
-- A user's password is `LOGIN-password`, and their API key is the login padded with `0` to 16 characters, then `api-key`.

DELETE FROM trade_order_line_taxes;
DELETE FROM trade_order_line;
DELETE FROM trade_order;
DELETE FROM trade_invoice;
DELETE FROM trade_customer;
DELETE FROM trade_product_taxes;
DELETE FROM trade_product;
DELETE FROM trade_tax;

INSERT INTO trade_tax (id, version, code, name, rate) VALUES
  (1, 0, 'food', 'Food 5.5%', 0.055),
  (2, 0, 'standard', 'Standard 20%', 0.20);

INSERT INTO trade_product (id, version, code, name, price, discontinued) VALUES
  (1, 0, 'HOUSE-1K', 'House espresso, 1 kg', 24, false),
  (2, 0, 'GUJI-1K', 'Ethiopia Guji, 1 kg', 32, false),
  (3, 0, 'HUILA-1K', 'Colombia Huila, 1 kg', 28, false),
  (4, 0, 'DECAF-1K', 'Sugarcane decaf, 1 kg', 30, false),
  (5, 0, 'FILTER-100', 'Paper filters, box of 100', 7.50, false),
  (6, 0, 'WINTER-1K', 'Winter blend, 1 kg', 26, true);
INSERT INTO trade_product_taxes (trade_product, taxes) VALUES (1, 1), (2, 1), (3, 1), (4, 1), (5, 2), (6, 1);

INSERT INTO trade_customer (id, version, name, email, city, credit_limit, payment_days, on_hold, hold_reason) VALUES
  (1, 0, 'The Copper Kettle', 'orders@copperkettle.example', 'Bristol', 1000, 30, false, NULL),
  (2, 0, 'Platform Nine Café', 'hello@platformnine.example', 'York', 500, 30, false, NULL),
  (3, 0, 'Harbour Books', 'shop@harbourbooks.example', 'Whitby', 750, 14, false, NULL),
  (4, 0, 'Night Owl Diner', NULL, 'Leeds', 500, 30, true, 'INV-0002 is overdue.');

INSERT INTO trade_invoice (id, version, invoice_number, customer, order_reference, issued_on, due_on, total_amount, paid) VALUES
  (1, 0, 'INV-0001', 3, 'LR-0003', '2026-02-23', '2026-03-09', 177.24, false),
  (2, 0, 'INV-0002', 4, 'LR-0004', '2026-01-05', '2026-02-04', 253.20, false);

INSERT INTO trade_order (id, version, reference, status, customer, order_date, confirmed_on, delivery_date, shipped_on,
                         invoice, net_amount, tax_amount, total_amount, notes) VALUES
  (1, 0, 'LR-0001', 'DRAFT', 1, '2026-03-01', NULL, NULL, NULL, NULL, 383, 23.24, 406.24, NULL),
  (2, 0, 'LR-0002', 'DRAFT', 2, '2026-03-01', NULL, NULL, NULL, NULL, 720, 39.60, 759.60, 'First order for the second counter.'),
  (3, 0, 'LR-0003', 'CONFIRMED', 3, '2026-02-23', '2026-02-23', '2026-03-03', NULL, 1, 168, 9.24, 177.24, NULL),
  (4, 0, 'LR-0004', 'SHIPPED', 4, '2026-01-05', '2026-01-05', '2026-01-08', '2026-01-07', 2, 240, 13.20, 253.20, NULL),
  (5, 0, 'LR-0005', 'DRAFT', 4, '2026-02-27', NULL, '2026-03-06', NULL, NULL, 120, 6.60, 126.60, NULL);

INSERT INTO trade_order_line (id, version, trade_order, product, grind, quantity, unit_price, amount) VALUES
  (11, 0, 1, 1, 'whole', 10, 24, 240),
  (12, 0, 1, 2, 'filter', 4, 32, 128),
  (13, 0, 1, 5, NULL, 2, 7.50, 15),
  (21, 0, 2, 1, 'espresso', 30, 24, 720),
  (31, 0, 3, 3, 'filter', 6, 28, 168),
  (41, 0, 4, 4, 'espresso', 8, 30, 240),
  (51, 0, 5, 1, 'whole', 5, 24, 120);
INSERT INTO trade_order_line_taxes (trade_order_line, taxes) VALUES (11, 1), (12, 1), (13, 2), (21, 1), (31, 1), (41, 1), (51, 1);

UPDATE meta_sequence SET updated_by = NULL, next_value = CASE name WHEN 'trade.order' THEN 6 ELSE 3 END WHERE name LIKE 'trade.%';

DELETE FROM meta_attrs_roles;
DELETE FROM meta_attrs;
DELETE FROM meta_json_field_roles;
DELETE FROM meta_json_field;
INSERT INTO meta_json_field (id, version, model_name, model_field, name, title, type_name) VALUES
  (1, 0, 'example.larkfield.trade.db.Order', 'attrs', 'deliveryWindow', 'Delivery window', 'string');

DELETE FROM auth_user_token;
DELETE FROM auth_mfa;
DELETE FROM auth_user_roles;
DELETE FROM auth_user_permissions;
DELETE FROM auth_user_meta_permissions;
DELETE FROM auth_group_roles;
DELETE FROM auth_group_permissions;
DELETE FROM auth_group_meta_permissions;
DELETE FROM auth_role_permissions;
DELETE FROM auth_role_meta_permissions;
DELETE FROM auth_role;
DELETE FROM auth_permission;
DELETE FROM meta_permission_rule;
DELETE FROM meta_permission;
DELETE FROM auth_user WHERE code <> 'admin';
DELETE FROM auth_group WHERE code NOT IN ('admins', 'users');

-- One round of SHA-256, since the server checks an API key at every request, and its own Argon2 is slow on purpose.
CREATE FUNCTION pg_temp.digest_of(secret text) RETURNS text LANGUAGE sql
  RETURN '$shiro1$SHA-256$1$' || encode('salt', 'base64') || '$' || encode(sha256(('salt' || secret)::bytea), 'base64');

INSERT INTO auth_user (id, version, code, name, password, blocked) VALUES
  (2, 0, 'nora', 'Nora Haddad', '', false),
  (3, 0, 'tom', 'Tom Okafor', '', false),
  (4, 0, 'iris', 'Iris Lindqvist', '', false),
  (5, 0, 'sam', 'Sam Ferreira', '', false),
  (6, 0, 'maya', 'Maya Chen', '', false);
UPDATE auth_user SET password = pg_temp.digest_of(code || '-password');
INSERT INTO auth_user_token (id, version, name, owner, expires_at, token_key, token_digest)
  SELECT id, 0, code, id, now() + interval '1 year', rpad(code, 16, '0'), pg_temp.digest_of('api-key') FROM auth_user;

INSERT INTO auth_role (id, version, name) VALUES (1, 0, 'sales'), (2, 0, 'trainee'), (3, 0, 'accounts'), (4, 0, 'warehouse');
INSERT INTO auth_user_roles (auth_user, roles) VALUES (2, 1), (3, 2), (4, 3), (5, 4);

-- Each may be read. A wildcard would lift the warehouse's condition, so that role names its models.
CREATE TEMPORARY TABLE granted AS SELECT row_number() OVER () AS id, * FROM (VALUES
  ('sales', '*', '', NULL),
  ('sales', 'Order', 'create update', NULL),
  ('sales', 'OrderLine', 'create update delete', NULL),
  ('sales', 'Customer', 'create update', NULL),
  ('sales', 'Invoice', 'create', NULL),
  ('trainee', '*', '', NULL),
  ('trainee', 'Order', 'create update', NULL),
  ('trainee', 'OrderLine', 'create update delete', NULL),
  ('accounts', '*', '', NULL),
  ('accounts', 'Invoice', 'create update', NULL),
  ('accounts', 'Customer', 'update', NULL),
  ('accounts', 'Product', 'create update', NULL),
  ('warehouse', 'Order', 'update', $$self.status = 'CONFIRMED' OR self.status = 'SHIPPED'$$),
  ('warehouse', 'OrderLine', '', NULL),
  ('warehouse', 'Customer', '', NULL),
  ('warehouse', 'Invoice', '', NULL),
  ('warehouse', 'Product', '', NULL),
  ('warehouse', 'Tax', '', NULL)
) AS listed (role, model, rights, condition);
INSERT INTO auth_permission (id, version, name, object, can_read, can_create, can_write, can_remove, can_export, can_import, condition_value)
  SELECT id, 0, role || '.' || model, 'example.larkfield.trade.db.' || model,
         true, rights ~ 'create', rights ~ 'update', rights ~ 'delete', false, false, condition
  FROM granted;
INSERT INTO auth_role_permissions (auth_role, permissions)
  SELECT auth_role.id, granted.id FROM granted JOIN auth_role ON auth_role.name = granted.role;

INSERT INTO meta_permission (id, version, name, object, active) VALUES
  (1, 0, 'trainee.OrderLine', 'example.larkfield.trade.db.OrderLine', true),
  (2, 0, 'trainee.Customer', 'example.larkfield.trade.db.Customer', true);
INSERT INTO meta_permission_rule (id, version, meta_permission, field, can_read, can_write) VALUES
  (1, 0, 1, 'unitPrice', true, false),
  (2, 0, 2, 'creditLimit', false, false);
INSERT INTO auth_role_meta_permissions (auth_role, meta_permissions) VALUES (2, 1), (2, 2);

DO $$
DECLARE seeded text;
BEGIN
  FOREACH seeded IN ARRAY '{trade_tax, trade_product, trade_customer, trade_invoice, trade_order, trade_order_line, meta_json_field,
      auth_user, auth_user_token, auth_role, auth_permission, meta_permission, meta_permission_rule}'::text[] LOOP
    EXECUTE format('SELECT setval(%L, max(id)) FROM %I', seeded || '_seq', seeded);
  END LOOP;
END $$;
