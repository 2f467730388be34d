import type { Callable } from "../../core/callable";

interface Patch {
  readonly target: object;
  readonly key: string;
  readonly replacement: PropertyDescriptor | ((original: Callable) => PropertyDescriptor);
  original?: PropertyDescriptor;
}

/** Replacements for properties of shared objects, which can be put in place and taken out again. */
export class Patches {
  private readonly patches: Patch[] = [];

  add(target: object, replacements: Record<string, unknown>): this {
    for (const [key, value] of Object.entries(replacements))
      this.define(target, key, { value, writable: true });
    return this;
  }

  define(target: object, key: string, replacement: PropertyDescriptor): void {
    this.patches.push({ target, key, replacement });
  }

  /** Stands in front of whichever function is there when it is applied. */
  wrap(target: object, key: string, around: (original: Callable) => Callable): void {
    this.patches.push({
      target,
      key,
      replacement: (original) => ({ value: around(original), writable: true }),
    });
  }

  apply(): void {
    for (const patch of this.patches) {
      const { target, key, replacement } = patch;
      patch.original = Object.getOwnPropertyDescriptor(target, key);
      Reflect.defineProperty(target, key, {
        enumerable: patch.original?.enumerable ?? true,
        configurable: true,
        ...(typeof replacement === "function"
          ? replacement(Reflect.get(target, key) as Callable)
          : replacement),
      });
    }
  }

  revert(): void {
    for (const { target, key, original } of this.patches.toReversed()) {
      if (original === undefined) Reflect.deleteProperty(target, key);
      else Reflect.defineProperty(target, key, original);
    }
  }
}
