import type { Callable } from "../../core/callable";
import { lazy } from "../../core/lazy";
import { Patches } from "./patches";
import type { Realm } from "./realm";

/** Makes every built-in that takes a locale default to this one. Node reads the machine's only as it starts. */
export function localePatches(realm: Realm, dates: Date, locale: string): Patches {
  const patches = new Patches();
  // It also comes after those that are asked for, in case none of them is known.
  const withDefault = (parameters: unknown[], at: number): unknown[] => {
    const filled = [...parameters];
    filled[at] = [...[parameters[at] === undefined ? [] : parameters[at]].flat(), locale];
    return filled;
  };
  const patch = (holder: object, name: string, at = 0): void => {
    const original = Reflect.get(holder, name) as Callable;
    const replacement: Callable = new Proxy(original, {
      apply: (target, self, parameters) => Reflect.apply(target, self, withDefault(parameters, at)),
      construct: (target, parameters, actual) =>
        Reflect.construct(
          target,
          withDefault(parameters, at),
          actual === replacement ? target : actual,
        ) as object,
    });
    patches.add(holder, { [name]: replacement });
  };

  for (const name of Object.getOwnPropertyNames(realm.Intl))
    if (/^(?!Locale$)[A-Z]/.test(name)) patch(realm.Intl, name);
  for (const type of [realm.Number, realm.BigInt]) patch(type.prototype, "toLocaleString");
  for (const name of ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]) patch(dates, name);
  for (const name of ["toLocaleLowerCase", "toLocaleUpperCase"]) patch(realm.String.prototype, name);
  patch(realm.String.prototype, "localeCompare", 1);

  // The first formatter loads Node's locale data, which few inputs need.
  const { DateTimeFormat } = Intl;
  const zone = lazy(() =>
    new DateTimeFormat(locale, { timeZone: "UTC", timeZoneName: "long" })
      .formatToParts(0)
      .find(({ type }) => type === "timeZoneName"),
  );
  for (const name of ["toString", "toTimeString"] as const) {
    const original = Reflect.get(dates, name);
    patches.add(dates, {
      [name](this: Date) {
        return original.call(this).replace(/(?<=\+0000 \().*(?=\)$)/, () => zone()?.value ?? "");
      },
    });
  }
  return patches;
}
