const { defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, ownKeys } =
  Reflect;

/** An object's own properties at one moment. */
export class Snapshot {
  private readonly prototype: object | null;
  private readonly wasExtensible: boolean;
  private keys: (string | symbol)[] = [];
  private descriptors: PropertyDescriptor[] = [];

  /** `isExempt` keys are Node's or a test runner's to change. */
  constructor(
    private readonly holder: object,
    private readonly isExempt: (key: string | symbol) => boolean,
  ) {
    this.prototype = getPrototypeOf(holder);
    this.wasExtensible = isExtensible(holder);
    this.take();
  }

  /** This runs for every input, so it compares values and asks for a descriptor only where there is a getter. */
  hasChanged(): boolean {
    const { holder, keys, descriptors } = this;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index] as string;
      const { value, get } = descriptors[index] as Record<string, unknown>;
      const isSame = get
        ? getOwnPropertyDescriptor(holder, key)?.get === get
        : Object.is((holder as Record<string, unknown>)[key], value);
      if (!isSame && !this.isExempt(key)) return true;
    }
    return (
      ownKeys(holder).length !== keys.length ||
      isExtensible(holder) !== this.wasExtensible ||
      getPrototypeOf(holder) !== this.prototype
    );
  }

  /** Returns whether it could. */
  restore(): boolean {
    const { holder, keys, descriptors } = this;
    let isRestored =
      isExtensible(holder) === this.wasExtensible && Reflect.setPrototypeOf(holder, this.prototype);
    for (const key of ownKeys(holder)) {
      if (!keys.includes(key) && !this.isExempt(key) && !deleteProperty(holder, key)) isRestored = false;
    }
    for (const [index, key] of keys.entries()) {
      const [was, is] = [
        descriptors[index] as Record<string, unknown>,
        getOwnPropertyDescriptor(holder, key),
      ];
      const isSame = is !== undefined && Object.is(is.value, was.value) && is.get === was.get;
      if (!isSame && !this.isExempt(key) && !defineProperty(holder, key, was)) isRestored = false;
    }
    this.take();
    return isRestored;
  }

  take(): void {
    this.keys = ownKeys(this.holder);
    this.descriptors = this.keys.map((key) => ({ ...getOwnPropertyDescriptor(this.holder, key) }));
  }
}
