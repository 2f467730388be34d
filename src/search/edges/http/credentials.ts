// The headers that might get a request past authentication.
import { isPlainObject } from "../../../core/json-input";
import { attempt } from "../../../core/print/reflection";
import { record, scalar, type Expression } from "../../../core/script/script";
import type { Workshop } from "../edge-search";

const HEADER =
  /(?:\bheaders\s*(?:\.|\?\.|\[\s*["'])|\b(?:re\w+\.get|ctx\.get|\.header|@Headers|fromHeader)\(\s*["'])([\w-]+)/g;
const SECRET = /KEY|TOKEN|SECRET/;
const MAX_TOKENS = 4;
export const UNKNOWN_TOKEN = "example-token";

export class Credentials {
  /** What the application itself has handed out, by the fields that held it. */
  readonly tokens = new Map<string, string>();
  /** The headers that the code reads, beside `authorization`. */
  readonly headers: readonly string[];
  private readonly keys: readonly string[];
  private readonly schemes: readonly string[];

  constructor({ code, settings: { env = {} } }: Workshop) {
    const read = code.flatMap(({ source }) =>
      Array.from(source.matchAll(HEADER), ([, name = ""]) => name.toLowerCase()),
    );
    this.headers = [...new Set(read)].filter(
      (name) => !/^(?:authorization|host|content-.*|get|set|has)$/.test(name),
    );
    this.keys = Object.entries(env).flatMap(([name, value]) => (SECRET.test(name) ? value : []));
    this.schemes = [
      "Bearer",
      ...["Token", "JWT"].filter((scheme) =>
        code.some(({ source }) => new RegExp(`["']${scheme} ?["']`).test(source)),
      ),
    ];
  }

  /** Each is the headers of one request. */
  get all(): Expression[] {
    const values = [...this.tokens.values(), ...this.keys, UNKNOWN_TOKEN];
    const own = this.headers.filter((name) => /key|token|auth|secret|user|role/.test(name));
    return [
      ...own.flatMap((name) => values.map((value) => record([[name, scalar(value)]]))),
      ...this.schemes.flatMap((scheme) =>
        values.map((value) => record([["authorization", scalar(`${scheme} ${value}`)]])),
      ),
    ];
  }

  learnFrom(response: string): void {
    const visit = (value: unknown, path: string): void => {
      if (isPlainObject(value))
        for (const [key, field] of Object.entries(value)) visit(field, `${path}.${key}`);
      else if (
        typeof value === "string" &&
        /(?:token|jwt)$/i.test(path) &&
        !this.tokens.has(path) &&
        this.tokens.size < MAX_TOKENS
      )
        this.tokens.set(path, value);
    };
    visit(
      attempt(() => JSON.parse(response)),
      "",
    );
  }
}
