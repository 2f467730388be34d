/** Defers `create` until the value is first needed. Loading libraries is most of a run's time. */
export function lazy<Value>(create: () => Value): () => Value {
  let created: { value: Value } | undefined;
  return () => (created ??= { value: create() }).value;
}
