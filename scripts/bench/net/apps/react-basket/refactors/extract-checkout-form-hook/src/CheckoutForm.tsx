import type { Customer } from "./api";
import { useCheckoutForm } from "./useCheckoutForm";

const LABELS = { name: "Full name", email: "Email", postcode: "Postcode" };

export function CheckoutForm({ onSubmit }: { onSubmit: (customer: Customer) => Promise<void> }) {
  const { values, errors, failure, submitting, handleChange, handleSubmit } = useCheckoutForm(onSubmit);

  return (
    <form onSubmit={handleSubmit} noValidate>
      {(Object.keys(LABELS) as (keyof Customer)[]).map((field) => (
        <div key={field}>
          <label>
            {LABELS[field]}
            <input name={field} value={values[field]} onChange={(e) => handleChange(field, e.target.value)} />
          </label>
          {errors[field] && <p role="alert">{errors[field]}</p>}
        </div>
      ))}
      {failure && <p role="alert">{failure}</p>}
      <button type="submit" disabled={submitting}>
        {submitting ? "Placing order…" : "Place order"}
      </button>
    </form>
  );
}
