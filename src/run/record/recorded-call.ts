// One real call of the module, with all that its collaborators answered.
import { replyStep, type CallBack } from "../../core/script/replies";
import {
  childrenOf,
  namesUsedIn,
  scalar,
  withChild,
  type Expression,
  type Step,
} from "../../core/script/script";
import { unusedName } from "../../core/script/names";

/** A call that asks more of its collaborators is too long to review. */
export const MAX_ANSWERS = 300;

export interface Answer {
  readonly name: string;
  /** What the call asked for, such as a header's name. It may show that the answer is a secret. */
  readonly about?: string;
  /** The call's arguments but for functions, if they are plain data. */
  given?: Expression;
  value: Expression;
  /** How many answers had come when it was asked for, and with it. */
  readonly askedAt: number;
  cameAt?: number;
  readonly callbacks: (CallBack & { readonly giver: RecordedCall })[];
}

export class RecordedCall {
  readonly answers: Answer[] = [];
  step?: Step;
  /** The names of the parameters that its arguments fill. */
  parameters: readonly string[] = [];
  /** The calls that made and changed the objects that it uses. */
  readonly earlier = new Set<RecordedCall>();
  /** What a variable for its result would be called. */
  noun = "result";
  problem?: string;
  /** For a request, that of its response. */
  status?: number;
  /** How many promises and responses it is still waiting for. */
  waiting = 0;
  /** How many of them have come. */
  come = 0;
  /** It has waited for two at once, so the order in which they came matters. */
  hasOverlapped = false;
  isWritten = false;
  /** For the loading of the module, the environment variables that it had. */
  env: Partial<Record<string, string>> = {};
  /** How many functions the code has given to each callee. */
  readonly given = new Map<string, number>();
  private readonly knownFields = new WeakMap<object, Set<PropertyKey>>();

  constructor(
    readonly id: number,
    readonly callee: string,
    readonly loading?: RecordedCall,
  ) {}

  /** Until a script is put together, this is the name of its result. */
  get variable(): string {
    return `#${this.id}`;
  }

  answer(name: string, value: Expression = scalar(undefined), about?: string): Answer {
    const answer = { name, value, about, askedAt: this.come, callbacks: [] };
    this.answers.push(answer);
    return answer;
  }

  startWaiting(): void {
    this.hasOverlapped ||= this.waiting > 0;
    this.waiting++;
  }

  /** True the first time that a field is read or set. */
  meets(owner: object, key: PropertyKey): boolean {
    const keys = this.knownFields.get(owner) ?? new Set();
    this.knownFields.set(owner, keys);
    return keys.size < keys.add(key).size;
  }

  /** Itself, after all that it depends on. */
  get lineage(): RecordedCall[] {
    return [...(this.loading ? [this.loading] : []), ...[...this.earlier].sort((a, b) => a.id - b.id), this];
  }
}

/** Undefined if the code was called back through a function that it gave in some other call. */
export function scriptOf(
  lineage: readonly RecordedCall[],
  withArguments: ReadonlySet<string> = new Set(),
): Step[] | undefined {
  const offsetOf = (giver: RecordedCall, callee: string): number =>
    lineage.slice(0, lineage.indexOf(giver)).reduce((sum, { given }) => sum + (given.get(callee) ?? 0), 0);
  if (
    lineage.some(({ answers }) =>
      answers.some(({ callbacks }) => callbacks.some(({ giver }) => !lineage.includes(giver))),
    )
  )
    return undefined;
  const steps = lineage.flatMap((recorded) => [
    ...recorded.answers.map(({ name, value, given, askedAt, cameAt, callbacks }) =>
      replyStep({
        name,
        value,
        given: withArguments.has(name) ? given : undefined,
        afterMs: recorded.hasOverlapped && cameAt !== undefined ? cameAt - askedAt : undefined,
        callbacks: callbacks.map((each) => ({
          ...each,
          index: each.index + offsetOf(each.giver, each.callee),
        })),
      }),
    ),
    ...(recorded.step ? [{ ...recorded.step, target: recorded.step.target ?? [recorded.variable] }] : []),
  ]);
  return withVariablesNamed(steps, lineage);
}

function withVariablesNamed(steps: readonly Step[], lineage: readonly RecordedCall[]): Step[] {
  const names = new Map<string, string>();
  const taken = new Set<string | undefined>(namesUsedIn(steps));
  const nameFor = (first: string): string => {
    const maker =
      first.startsWith("#") && !names.has(first)
        ? lineage.find(({ variable }) => variable === first)
        : undefined;
    if (maker) names.set(first, unusedName(maker.noun, taken));
    return names.get(first) ?? first;
  };
  const renamed = (value: Expression): Expression => {
    const own =
      "path" in value ? { ...value, path: value.path.with(0, nameFor(value.path[0] ?? "")) } : value;
    return childrenOf(own).reduce<Expression>(
      (whole, child, index) => withChild(whole, index, renamed(child)),
      own,
    );
  };
  const values = steps.map(({ value }) => (lineage.length > 2 ? renamed(value) : value));
  return steps.map(({ target }, index) => {
    const [name = "", ...keys] = target ?? [];
    return {
      value: values[index] as Expression,
      target: names.has(name) ? [names.get(name) as string, ...keys] : undefined,
    };
  });
}
