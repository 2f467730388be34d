// How hard a script is to read. A familiar value weighs little, however long it is.
import { childrenOf, isLabel, type Expression, type Scalar, type Script } from "../../core/script/script";
import { isOrdinaryText } from "./ordinary";

const STEP = 6;
const PART = 3;
export const STRANGE = 14;

export class Weights {
  /** `familiar` are the texts that the project itself uses. */
  constructor(private readonly familiar: ReadonlySet<unknown>) {}

  of(script: Script): number {
    return script.reduce(
      (sum, { value, times = 1 }) => sum + STEP + Math.log2(times) + this.ofPart(value),
      0,
    );
  }

  isStrange(value: Scalar): boolean {
    return this.ofScalar(value) > PART;
  }

  private ofPart(part: Expression): number {
    if (part.kind === "scalar") return this.ofScalar(part.value);
    return childrenOf(part).reduce(
      (sum, child, at) => sum + (isLabel(part, at) ? PART : this.ofPart(child)),
      PART,
    );
  }

  private ofScalar(value: Scalar): number {
    if (typeof value === "number") {
      if (!/^-?\d{1,5}(?:\.\d\d?)?$/.test(String(value))) return STRANGE + String(value).length;
      return (
        PART +
        Number(value <= 0) +
        Number(value < 0) +
        Number(!Number.isInteger(value) && Math.abs(value) < 1)
      );
    }
    if (typeof value !== "string") return value == null ? 2 * PART : PART;
    if (isOrdinaryText(value) || (/\w/.test(value) && this.familiar.has(value))) return PART;
    return STRANGE + value.length + (value.match(/[^\w\s]/g)?.length ?? 0);
  }
}
