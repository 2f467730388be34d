// A stand-in for supertest. It makes each request in the process, and prints the whole response.
import http from "node:http";
import type { Callable } from "../../core/callable";
import { attempt, Thrown } from "../../core/print/reflection";
import { exchange, type Response } from "../edges/http/exchange";
import { ResponseText, steadyPartOf } from "../edges/http/response-text";
import type { Onlooker } from "./onlooker";

const SHORT_TYPES: Record<string, string> = {
  json: "application/json",
  form: "application/x-www-form-urlencoded",
  html: "text/html",
  text: "text/plain",
};

export function supertestFor(onlooker: Onlooker): unknown {
  const request = (app: unknown): object => {
    const server =
      app instanceof http.Server ? (app as http.Server) : http.createServer(app as http.RequestListener);
    const methods = http.METHODS.map((method) => [
      method.toLowerCase(),
      (path: string) => new Request(server, `${method} ${path}`, onlooker),
    ]);
    const agent = Object.fromEntries(methods) as Record<string, unknown>;
    return { ...agent, del: agent.delete };
  };
  return Object.assign(request, { agent: request });
}

class Request {
  private readonly headers: Record<string, string> = { host: "127.0.0.1:3000" };
  private readonly checks: Callable[] = [];
  private search: Record<string, string> = {};
  private body: unknown;

  constructor(
    private readonly server: http.Server,
    private readonly address: string,
    private readonly onlooker: Onlooker,
  ) {}

  set(name: string | object, value?: unknown): this {
    for (const [key, each] of Object.entries(typeof name === "string" ? { [name]: value } : name))
      this.headers[key.toLowerCase()] = String(each);
    return this;
  }

  type(name: string): this {
    return this.set("content-type", SHORT_TYPES[name] ?? name);
  }

  accept(name: string): this {
    return this.set("accept", SHORT_TYPES[name] ?? name);
  }

  auth(user: string, password: unknown): this {
    const credentials =
      typeof password === "string" ? `Basic ${btoa(`${user}:${password}`)}` : `Bearer ${user}`;
    return this.set("authorization", credentials);
  }

  query(fields: string | Record<string, string>): this {
    this.search = { ...this.search, ...Object.fromEntries(new URLSearchParams(fields)) };
    return this;
  }

  send(body: unknown): this {
    this.body = body;
    return typeof body === "string" && !this.headers["content-type"] ? this.type("form") : this;
  }

  /** What it expects is of no account, but a function may look at more, or end the test. */
  expect(first: unknown, ...others: unknown[]): this {
    const done = others.at(-1);
    if (typeof first === "function") this.checks.push(first as Callable);
    return typeof done === "function" ? this.end(done as Callable) : this;
  }

  end(done?: Callable): this {
    this.onlooker.waitFor(this.made().then((response) => done?.(null, response)));
    return this;
  }

  then(...callbacks: Parameters<Promise<object>["then"]>): Promise<unknown> {
    return this.made().then(...callbacks);
  }

  private async made(): Promise<object> {
    const { onlooker, address, headers, body, search: query } = this;
    onlooker.say(`> ${address} ${onlooker.show({ ...headers, ...query })}`);
    const response = await exchange(this.server, address, { headers, query, body });
    if (response === undefined) throw new Error("there was no response");
    for (const line of new ResponseText(onlooker.show).linesOf(response)) onlooker.say(line);
    const result = resultOf(steadyPartOf(response));
    for (const check of this.checks) check(result);
    return result;
  }
}

function resultOf({ status, headers, body }: Response): object {
  const json = attempt((): unknown => JSON.parse(String(body)));
  return {
    status,
    statusCode: status,
    headers,
    header: headers,
    text: String(body),
    body: json instanceof Thrown ? {} : json,
  };
}
