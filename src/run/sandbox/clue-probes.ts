// What the probes of core/code/branches.ts call. Each hands back the value that it is given.
import { types } from "node:util";
import type { Clues } from "../../core/clues";
import type { Scalar } from "../../core/script/script";

const MAX_OPERANDS = 300;
const MAX_TEXT = 60;

export class ClueProbes {
  /** Something was compared for size with `undefined`. */
  isOdd = false;
  readonly distances = new Map<number, number>();
  private clues?: Clues;
  private readonly lefts = new Map<number, unknown>();
  private readonly noted = new Set<string>();
  private chosen: unknown;

  constructor(private readonly mark: (id: number) => void) {}

  /** With `clues`, it also notes the values that were compared. */
  start(clues: Clues | undefined): void {
    this.clues = clues;
    this.isOdd = false;
    if (this.distances.size > 0) this.distances.clear();
    if (this.noted.size > 0) this.noted.clear();
  }

  readonly probes = {
    mark: (id: number): void => this.mark(id),
    pass: (_mark: unknown, value: unknown): unknown => value,
    test: (id: number, value: unknown): unknown => {
      this.mark(value ? id : id + 1);
      return value;
    },
    left: (id: number, value: unknown): unknown => {
      this.lefts.set(id, value);
      return value;
    },
    right: (id: number, value: unknown): unknown => {
      this.compare(id, this.lefts.get(id), value);
      return value;
    },
    bound: (id: number, value: unknown): unknown => {
      const left = this.lefts.get(id);
      this.isOdd ||= value === undefined || left === undefined;
      this.compare(id, left, value);
      return value;
    },
    choose: (_id: number, value: unknown): unknown => (this.chosen = value),
    option: (_id: number, value: unknown): unknown => {
      this.note(this.chosen, value);
      return value;
    },
    operand: (_id: number, value: unknown): unknown => {
      if (this.clues === undefined) return value;
      if (!types.isRegExp(value)) this.note(undefined, value);
      else if (this.isNew(String(value))) this.clues.patterns.push([value.source, value.flags]);
      return value;
    },
  };

  /** Numbers are marked as equal, one apart, or further, on each side: that is where mutants hide. */
  private compare(id: number, left: unknown, right: unknown): void {
    this.note(left, right);
    if (typeof left !== "number" || typeof right !== "number") return void (left === right && this.mark(id));
    const distance = Math.abs(left - right);
    if (Number.isNaN(distance)) return;
    this.mark(distance === 0 ? id : id + (left < right ? 1 : 3) + Number(distance > 1));
    if (distance < (this.distances.get(id) ?? Infinity)) this.distances.set(id, distance);
  }

  private note(left: unknown, right: unknown): void {
    if (this.clues === undefined || left === right || !isSmallScalar(left) || !isSmallScalar(right)) return;
    if (this.clues.operands.length < MAX_OPERANDS && this.isNew(`${left}\0${right}`))
      this.clues.operands.push([left, right]);
  }

  private isNew(key: string): boolean {
    return this.noted.size < this.noted.add(key).size;
  }
}

function isSmallScalar(value: unknown): value is Scalar {
  return typeof value === "string"
    ? value.length <= MAX_TEXT
    : Object(value) !== value && typeof value !== "symbol";
}
