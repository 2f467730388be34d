// One component or hook, in a root of its own.
import type { Callable } from "../../../core/callable";
import { UserError } from "../../../core/errors";
import { attempt, isObject, Thrown } from "../../../core/print/reflection";
import { NoSuchName } from "../../calls/interpreter";
import type { Loader } from "../../loader/loader";
import { dom, type Element } from "./dom";

/** Components to mount it in, the outermost first. One that takes props stands in a pair with them. */
export type Providers = readonly unknown[];

interface React {
  readonly version: string;
  createElement(type: unknown, props: unknown, ...children: unknown[]): unknown;
}

interface Root {
  render(element: unknown): void;
  unmount(): void;
}

export class Mounted {
  /** What a hook last gave. */
  returned: unknown;
  readonly isHook: boolean;
  private readonly react: React;
  private readonly root: Root;
  private readonly type: unknown;
  private readonly inside: Providers;
  private props = {};

  constructor(
    loader: Loader,
    { code, isHook, inside }: { code: unknown; isHook: boolean; inside: Providers },
    private readonly report: (error: unknown) => void,
  ) {
    if (!isObject(code)) throw new UserError("only a component or a hook can be rendered");
    [this.isHook, this.inside] = [isHook, inside];
    this.react = loader.require?.("react") as React;
    const { document } = dom();
    this.root = rootIn(document.body.appendChild(document.createElement("div")), this.react, loader);
    const Caller = ({ given = [] }: { given?: unknown[] }): null => {
      this.returned = (code as unknown as Callable)(...given);
      return null;
    };
    this.type = isHook ? Caller : code;
  }

  /** A component keeps the props that are not given anew. A hook is given all its arguments. */
  render(given?: object): void {
    const { react } = this;
    this.props = { ...this.props, ...(this.isHook ? { given } : given) };
    const element = this.inside.reduceRight(
      (child, provider) => {
        const [type, props] = [provider].flat();
        return react.createElement(type, props, child);
      },
      react.createElement(this.type, this.props),
    );
    this.reporting(() => this.root.render(element));
  }

  /** Calls a function that the hook has returned: a field, a place in a list, or with no name, the result itself. */
  invoke(key: string, parameters: unknown[]): void {
    const callee = key === "" ? this.returned : (Object(this.returned) as Record<string, unknown>)[key];
    if (typeof callee !== "function") throw new NoSuchName(`the hook returns no function ${key}`, "member");
    this.reporting(() => (callee as Callable)(...parameters));
  }

  unmount(): void {
    this.reporting(() => this.root.unmount());
  }

  private reporting(action: () => unknown): void {
    const result = attempt(action);
    if (result instanceof Thrown) this.report(result.error);
  }
}

function rootIn(container: Element, { version }: React, loader: Loader): Root {
  if (parseInt(version) >= 18)
    return (loader.require?.("react-dom/client") as { createRoot(container: Element): Root }).createRoot(
      container,
    );
  const { render, unmountComponentAtNode } = loader.require?.("react-dom") as Record<
    "render" | "unmountComponentAtNode",
    Callable
  >;
  return {
    render: (element) => void render(element, container),
    unmount: () => void unmountComponentAtNode(container),
  };
}
