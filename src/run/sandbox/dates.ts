// `Date` and `Intl` as they are in Node, except for what time it is.
import type { Patches } from "./patches";
import type { Realm } from "./realm";

export function patchDates(
  { Date, Intl, globalThis: realm }: Realm,
  patches: Patches,
  now: () => number,
  onUse: () => void,
): void {
  // A subclass would have another name, and would not be the `constructor` of its dates.
  const standing: DateConstructor = new Proxy(Date, {
    apply: () => new Date(now()).toString(),
    construct(_, given: unknown[], type) {
      onUse();
      return Reflect.construct(
        Date,
        given.length === 0 ? [now()] : given,
        type === standing ? Date : type,
      ) as Date;
    },
    get(_, key, receiver): unknown {
      onUse();
      return Reflect.get(Date, key, receiver);
    },
  });
  patches.add(realm, { Date: standing });
  patches.add(Date, { now: new Proxy(Date.now, { apply: now }) });
  patches.add(Date.prototype, { constructor: standing });

  const formats = Intl.DateTimeFormat.prototype;
  const { get: formatOf } = Object.getOwnPropertyDescriptor(formats, "format") as {
    get: () => (date: unknown) => string;
  };
  patches.define(formats, "format", {
    get(this: Intl.DateTimeFormat) {
      onUse();
      const format = formatOf.call(this);
      return (date: unknown = now()) => format(date);
    },
  });
  patches.wrap(
    formats,
    "formatToParts",
    (original) =>
      new Proxy(original, {
        apply: (target, self, [date = now()]: unknown[]) => Reflect.apply(target, self, [date]),
      }),
  );
}
