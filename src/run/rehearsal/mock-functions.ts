// Stand-ins for `jest.fn`, `vi.spyOn`, `t.mock.method` and their kin.
import type { Callable } from "../../core/callable";
import type { Onlooker } from "./onlooker";

/** For each word in a name such as `mockResolvedValueOnce`, what the mock then does with the value that it was given. */
const ANSWERS: Record<string, (value: unknown) => Callable> = {
  Implementation: (body) => body as Callable,
  ReturnValue: (value) => () => value,
  ResolvedValue: (value) => () => Promise.resolve(value),
  RejectedValue: (value) => () => Promise.reject(value as Error),
};

type Mock = Callable & { readonly mock: { readonly calls: unknown[][] } };

export class MockFunctions {
  /** The calls of each spy on a method. They are shown only if a test asks, since a refactor may call a method otherwise. */
  readonly callsOfSpies = new WeakMap<object, unknown[][]>();

  constructor(private readonly onlooker: Onlooker) {}

  fn(body?: Callable): Callable {
    return mockOf(body, (parameters) => this.onlooker.saw("a mock was called with", parameters));
  }

  spyOn(owner: Record<string, Callable>, name: string, body = owner[name]): Callable {
    const original = Object.getOwnPropertyDescriptor(owner, name);
    const mockRestore = (): boolean =>
      original ? Reflect.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name);
    const spy = Object.assign(mockOf(body), { mockRestore });
    this.callsOfSpies.set(spy, spy.mock.calls);
    this.onlooker.atEnd(mockRestore);
    Reflect.defineProperty(owner, name, { value: spy, configurable: true, writable: true });
    return spy;
  }
}

function mockOf(first: Callable | undefined, onCall?: (parameters: unknown[]) => void): Mock {
  const [once, calls]: [Callable[], unknown[][]] = [[], []];
  let body = first;
  function mock(this: unknown, ...parameters: unknown[]): unknown {
    calls.push(parameters);
    onCall?.(parameters);
    return (once.shift() ?? body)?.apply(this, parameters);
  }
  const answers = (next: Callable, isOnce: boolean): Callable => {
    if (isOnce) once.push(next);
    else body = next;
    return mock;
  };
  const setters = Object.entries(ANSWERS).flatMap(([word, answering]) => [
    [`mock${word}`, (value: unknown) => answers(answering(value), false)],
    [`mock${word}Once`, (value: unknown) => answers(answering(value), true)],
  ]);
  const mockClear = (): void => void calls.splice(0);
  return Object.assign(mock, Object.fromEntries(setters) as object, {
    mock: { calls, callCount: () => calls.length },
    mockClear,
    mockReset: mockClear,
    mockRestore: mockClear,
  });
}
