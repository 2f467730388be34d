const path = require("node:path");

const CAMDEN = [
  { id: "p1", name: "Oat Milk", category: "Drinks", price: 185, stock: 8 },
  { id: "p2", name: "Sourdough", category: "Bakery", price: 420, stock: 2 },
  { id: "p3", name: "Olive Oil", category: "Pantry", price: 1000, stock: 9 },
  { id: "p4", name: "Oat Cakes", category: "Bakery", price: 150, stock: 0 },
];
const LEITH = [{ id: "p9", name: "Shortbread", category: "Bakery", price: 310, stock: 4 }];

/** Makes a witness that uses the screen in jsdom, and notes each request, callback and state of the page. A request waits until it is answered. */
const shopping = (visit) => async (load) => {
  const { window } = new (load("jsdom").JSDOM)("<div id='root'></div>");
  const { document } = window;
  const seen = [];
  const pending = [];
  Object.assign(globalThis, { window, document, IS_REACT_ACT_ENVIRONMENT: true });
  globalThis.navigator ??= window.navigator;
  globalThis.fetch = (...request) => {
    seen.push({ request });
    return new Promise((resolve) => pending.push(resolve));
  };
  process.on("unhandledRejection", (error) => seen.push(`unhandled ${error}`));
  window.addEventListener("submit", (event) => seen.push({ reloadsPage: !event.defaultPrevented }));

  const { act, createElement } = load("react");
  const { BasketScreen } = load("./src/BasketScreen.tsx");
  const root = load("react-dom/client").createRoot(document.getElementById("root"));
  const callbacks = {
    onOrderPlaced: (...args) => seen.push({ onOrderPlaced: args }),
    onCountChange: (...args) => seen.push({ onCountChange: args }),
  };

  const controls = () => [...document.querySelectorAll("button, input, select")];
  const labelOf = (control) =>
    control.getAttribute("aria-label") ?? (control.closest("label") ?? control).textContent;
  async function step(name, action) {
    await act(async () => {
      action();
      await new Promise(setImmediate);
    });
    const fields = [...document.querySelectorAll("input, select")].map((field) =>
      field.type === "checkbox" ? field.checked : field.value,
    );
    seen.push({ after: name, page: document.body.innerHTML, fields });
  }
  function use(label, action) {
    const control = controls().find((each) => labelOf(each) === label);
    return control ? step(label, () => action(control)) : seen.push(`there is no ${label}`);
  }

  await visit({
    show: (storeId) =>
      step(storeId, () => root.render(createElement(BasketScreen, { storeId, ...callbacks }))),
    answer: (status, body = {}) =>
      step(status, () => pending.pop()?.(new Response(JSON.stringify(body), { status }))),
    click: (label) => use(label, (control) => control.click()),
    type: (label, text) =>
      use(label, (control) => {
        // React ignores a value that is set through the element's own property.
        Reflect.set(Object.getPrototypeOf(control), "value", text, control);
        control.dispatchEvent(
          new window.Event(control.tagName === "SELECT" ? "change" : "input", { bubbles: true }),
        );
      }),
  });
  return seen;
};

const browsing = shopping(async ({ show, answer, click, type }) => {
  await show("camden");
  await answer(503);
  await click("Try again");
  await answer(200, { products: CAMDEN });
  await type("Search", " OAT ");
  await click("In stock only");
  await type("Category", "Bakery");
  await type("Search", "");
  await click("In stock only");
  await click("Add Oat Cakes");
  await click("Add Sourdough");
  await type("Category", "");

  // The newest request is answered first, so the older one arrives stale.
  await show("soho");
  await show("leith");
  await answer(200, { products: LEITH });
  await answer(200, { products: CAMDEN });
});

const basket = shopping(async ({ show, answer, click }) => {
  await show("camden");
  await answer(200, { products: CAMDEN });
  for (let i = 0; i < 5; i++) await click("Add Olive Oil");
  for (let i = 0; i < 3; i++) await click("Add Sourdough");
  await click("Add Oat Milk");
  for (let i = 0; i < 6; i++) await click("More Oat Milk");
  await click("More Olive Oil");
  await click("Remove Olive Oil");
  await click("Fewer Sourdough");
  await click("Fewer Sourdough");
  await click("Remove Oat Milk");
});

const checkout = shopping(async ({ show, answer, click, type }) => {
  await show("camden");
  await answer(200, { products: CAMDEN });
  for (const name of ["Oat Milk", "Sourdough", "Sourdough"]) await click(`Add ${name}`);
  await click("Place order");
  await type("Full name", "  ");
  await type("Email", "mina@example");
  await type("Postcode", "12345");
  await click("Place order");
  await type("Full name", " Mina Park ");
  await type("Email", "mina@example.test ");
  await click("Place order");
  await type("Postcode", "nw1 8ab");
  await click("Place order");
  await click("Placing order…");
  await answer(409);
  await click("Place order");
  await answer(500);
  await click("Place order");
  await answer(201, { id: "order-71" });
});

const SCREEN = "src/BasketScreen.tsx";
const CONTEXT = "src/BasketContext.tsx";
const SUMMARY = "src/BasketSummary.tsx";
const FORM = "src/CheckoutForm.tsx";
const LIST = "src/ProductList.tsx";
const HOOK = "src/useProducts.ts";
const PRICING = "src/pricing.ts";

const slip = (name, witness, ...edit) => ({ name, witness, edits: [edit] });
const refactor = (name, ...removes) => ({ name, folder: path.join(__dirname, "refactors", name), removes });

module.exports = {
  name: "react-basket",
  folder: path.join(__dirname, "app"),
  packages: ["jsdom@26.1.0", "react@19.3.1", "react-dom@19.3.1"],
  modules: [SCREEN],
  witnesses: { browsing, basket, checkout },
  slips: [
    slip("effect-misses-store-id", "browsing", HOOK, "[storeId, attempt]", "[attempt]"),
    slip("error-kept-after-retry", "browsing", HOOK, "    setError(null);\n", ""),
    slip("stale-response-wins", "browsing", HOOK, "if (stale) return;\n        setProducts", "setProducts"),
    slip("search-is-case-sensitive", "browsing", LIST, "search.trim().toLowerCase()", "search.trim()"),
    slip("checkbox-reads-value", "browsing", LIST, "e.target.checked", "Boolean(e.target.value)"),
    slip("fewer-button-adds", "basket", SUMMARY, "quantity - 1", "quantity + 1"),
    slip("remove-passes-name", "basket", SUMMARY, "id: product.id }", "id: product.name }"),
    slip(
      "dropped-stock-limit",
      "basket",
      CONTEXT,
      "Math.min(action.quantity, line.product.stock)",
      "action.quantity",
    ),
    slip("line-stays-at-zero", "basket", CONTEXT, "action.quantity <= 0", "action.quantity < 0"),
    slip("subtotal-keeps-last-line", "basket", PRICING, "subtotal += ", "subtotal = "),
    slip(
      "bulk-discount-off-by-one",
      "basket",
      PRICING,
      "quantity >= BULK_QUANTITY",
      "quantity > BULK_QUANTITY",
    ),
    slip(
      "count-reports-lines",
      "basket",
      SCREEN,
      "onCountChange?.(totals.count)",
      "onCountChange?.(lines.length)",
    ),
    slip("callback-gets-subtotal", "checkout", SCREEN, "order.id, totals.total", "order.id, totals.subtotal"),
    slip("basket-kept-after-order", "checkout", SCREEN, '    dispatch({ type: "clear" });\n', ""),
    slip("dropped-await-on-submit", "checkout", FORM, "await onSubmit", "onSubmit"),
    slip("dropped-prevent-default", "checkout", FORM, "    event.preventDefault();\n", ""),
    slip(
      "checks-stale-errors",
      "checkout",
      FORM,
      "Object.keys(found)",
      "Object.values(errors).filter(Boolean)",
    ),
    slip(
      "dropped-content-type",
      "checkout",
      "src/api.ts",
      '    headers: { "Content-Type": "application/json" },\n',
      "",
    ),
  ],
  refactors: [
    refactor("extract-row-components"),
    refactor("products-state-to-reducer"),
    refactor("extract-checkout-form-hook"),
    refactor("expose-named-basket-actions"),
    refactor("replace-context-with-props", CONTEXT),
    refactor("move-and-rename-basket-to-cart", CONTEXT, SUMMARY),
    refactor("inline-products-hook", HOOK),
  ],
};
