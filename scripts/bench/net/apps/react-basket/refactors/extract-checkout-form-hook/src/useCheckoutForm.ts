import { useState, type FormEvent } from "react";
import type { Customer } from "./api";
import { normalise, validate, type Errors } from "./customer";

export function useCheckoutForm(onSubmit: (customer: Customer) => Promise<void>) {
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
    const customer = normalise(values);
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

  return { values, errors, failure, submitting, handleChange, handleSubmit };
}
