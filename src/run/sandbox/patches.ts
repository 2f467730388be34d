/** Replacements for properties of shared objects, which can be put in place and taken out again. */
export class Patches {
  private readonly patches: { target: object; key: string; value: unknown; original?: unknown }[] = [];

  add(target: object, replacements: Record<string, unknown>): void {
    for (const [key, value] of Object.entries(replacements)) this.patches.push({ target, key, value });
  }

  apply(): void {
    for (const patch of this.patches) {
      patch.original = Reflect.get(patch.target, patch.key);
      if (patch.original !== patch.value) Reflect.set(patch.target, patch.key, patch.value);
    }
  }

  revert(): void {
    for (const { target, key, original } of this.patches) Reflect.set(target, key, original);
  }
}
