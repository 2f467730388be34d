import type { Customer } from "./api";

export type Errors = Partial<Record<keyof Customer, string>>;

export function normalise({ name, email, postcode }: Customer): Customer {
  return { name: name.trim(), email: email.trim(), postcode: postcode.trim().toUpperCase() };
}

export function validate({ name, email, postcode }: Customer): Errors {
  const errors: Errors = {};
  if (!name) errors.name = "Enter your name";
  if (!/^\S+@\S+\.\S+$/.test(email)) errors.email = "Enter a valid email address";
  if (!/^[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}$/.test(postcode)) errors.postcode = "Enter a UK postcode";
  return errors;
}
