const HOLDERS: readonly object[] = [
  globalThis,
  ...[Object, Array, String, Number, Date, Function].flatMap((type) => [type, type.prototype as object]),
  Math,
];

/** What project code has assigned to the global object, or to a built-in one. */
export class AddedGlobals {
  private readonly spared = new Map(HOLDERS.map((holder) => [holder, new Set(Object.keys(holder))]));

  /** An installed package loads only once, so what it adds must stay. */
  sparing<Result>(load: () => Result): Result {
    const earlier = HOLDERS.map((holder) => new Set(Object.keys(holder)));
    const result = load();
    HOLDERS.forEach((holder, index) => {
      for (const key of Object.keys(holder)) if (!earlier[index]?.has(key)) this.spared.get(holder)?.add(key);
    });
    return result;
  }

  remove(): void {
    for (const [holder, spared] of this.spared) {
      for (const key of Object.keys(holder)) if (!spared.has(key)) Reflect.deleteProperty(holder, key);
    }
  }
}
