import { useState, type FormEvent } from "react";
import type { Customer } from "./api";

type Errors = Partial<Record<keyof Customer, string>>;

const LABELS = { name: "Full name", email: "Email", postcode: "Postcode" };

function validate({ name, email, postcode }: Customer): Errors {
  const errors: Errors = {};
  if (!name) errors.name = "Enter your name";
  if (!/^\S+@\S+\.\S+$/.test(email)) errors.email = "Enter a valid email address";
  if (!/^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/.test(postcode)) errors.postcode = "Enter a UK postcode";
  return errors;
}

export function CheckoutForm({ onSubmit }: { onSubmit: (customer: Customer) => Promise<void> }) {
  const [values, setValues] = useState<Customer>({ name: "", email: "", postcode: "" });
  const [errors, setErrors] = useState<Errors>({});
  const [failure, setFailure] = useState<string | null>(null);
  const [submitting, setSubmitting] = useState(false);

  function handleChange(field: keyof Customer, value: string) {
    setValues({ ...values, [field]: value });
    setErrors({ ...errors, [field]: undefined });
  }

  async function handleSubmit(event: FormEvent) {
    event.preventDefault();
    const customer = {
      name: values.name.trim(),
      email: values.email.trim(),
      postcode: values.postcode.trim().toUpperCase(),
    };
    const found = validate(customer);
    setErrors(found);
    if (Object.keys(found).length > 0) return;

    setFailure(null);
    setSubmitting(true);
    try {
      await onSubmit(customer);
    } catch (error) {
      setFailure((error as Error).message);
    } finally {
      setSubmitting(false);
    }
  }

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
