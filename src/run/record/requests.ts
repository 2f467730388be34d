// Notes what `fetch` and `node:http` were answered. The caller reads the real response, untouched.
import http from "node:http";
import https from "node:https";
import { syncBuiltinESMExports } from "node:module";
import zlib from "node:zlib";
import { call, construct, record, scalar, type Expression } from "../../core/script/script";
import { around } from "../../core/around";
import { argumentsOf } from "./given";
import type { Recorder } from "./recorder";
import type { RecordedCall } from "./recorded-call";
import { bytesOf, expressionOf, MAX_VALUE } from "./values";

/** These describe one transfer, and not the answer. */
const PASSING_HEADERS = /^(?:date|connection|keep-alive|transfer-encoding|content-(?:length|encoding))$/;

export function watchRequests(recorder: Recorder): void {
  const watch = (
    holder: object,
    key: string,
    name: string,
    follow: (result: never, exchange: Exchange) => unknown,
  ): void => {
    around(holder, key, (proceed, parameters) => {
      const { recorded } = recorder;
      if (recorded) recorder.journal.noticeSent(parameters);
      const result = proceed(parameters);
      if (recorded === undefined) return result;
      const [address] = parameters;
      // A replay tells one `fetch` from another by its address alone.
      const given =
        key === "fetch" ? argumentsOf([address instanceof URL ? address.href : address]) : undefined;
      return follow(result as never, new Exchange(recorder, recorded, name, given));
    });
  };
  watch(globalThis, "fetch", "fetch()", followFetch);
  for (const key of ["request", "get"]) {
    watch(http, key, "http.request()", followRequest);
    watch(https, key, "https.request()", followRequest);
  }
  syncBuiltinESMExports();
}

/** One request, until its answer is whole. */
class Exchange {
  private readonly answer;
  private readonly chunks: Uint8Array[] = [];
  private size = 0;
  private isOver = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly recorded: RecordedCall,
    name: string,
    given?: Expression,
  ) {
    this.answer = recorded.answer(name);
    this.answer.given = given;
    recorded.startWaiting();
  }

  /** False once there is no point in more. */
  add(chunk: Uint8Array): boolean {
    if ((this.size += chunk.length) <= MAX_VALUE) return this.chunks.push(chunk) > 0;
    this.recorded.problem ??= "a response is too large";
    this.end(() => scalar(undefined));
    return false;
  }

  end(expressionFor: (body: Buffer) => Expression | undefined): void {
    if (this.isOver) return;
    this.isOver = true;
    try {
      this.answer.value = expressionFor(Buffer.concat(this.chunks)) ?? scalar(undefined);
    } catch {
      this.recorded.problem ??= "a response cannot be read";
    }
    this.recorder.stopWaiting(this.recorded, this.answer);
  }
}

function followFetch(responding: Promise<Response>, exchange: Exchange): Promise<Response> {
  const fail = (error: unknown): void =>
    exchange.end(() => call("Promise.reject", expressionOf(error) ?? scalar(undefined)));
  async function read({ status, statusText, headers, url, redirected, body }: Response): Promise<void> {
    for await (const chunk of body ?? []) if (!exchange.add(chunk as Uint8Array)) return;
    const pairs = [...headers].filter(([name]) => !PASSING_HEADERS.test(name));
    // An object could hold only one cookie.
    const fields = headers.getSetCookie().length > 1 ? pairs : Object.fromEntries(pairs);
    const options =
      expressionOf({ status, ...(statusText && { statusText }), headers: fields }) ?? record([]);
    const whereFrom = expressionOf({ url: { value: url }, redirected: { value: true } }) ?? record([]);
    exchange.end((bytes) => {
      const response = construct("Response", bytes.length === 0 ? scalar(null) : bodyOf(bytes), options);
      return call(
        "Promise.resolve",
        redirected ? call("Object.defineProperties", response, whereFrom) : response,
      );
    });
  }
  return responding.then(
    (response) => {
      read(response.clone()).catch(fail);
      return response;
    },
    (error: unknown) => {
      fail(error);
      throw error;
    },
  );
}

/** A listener would start the response flowing, or swallow an error, so this looks on from inside `emit` and `push`. */
function followRequest(request: http.ClientRequest, exchange: Exchange): http.ClientRequest {
  const lookOn = (holder: object, key: string, look: (...parameters: never[]) => void): void =>
    around(holder, key, (proceed, parameters) => {
      look(...(parameters as never[]));
      return proceed(parameters);
    });
  lookOn(request, "emit", (event: string, response: http.IncomingMessage) => {
    if (event === "error") exchange.end(() => call("fail", expressionOf(response) ?? scalar("failed")));
    if (event !== "response") return;
    const { statusCode = 0, statusMessage, headers } = response;
    const encoding = headers["content-encoding"];
    const kept = headersOf(headers);
    const decoded = (bytes: Buffer): Buffer =>
      encoding === undefined
        ? bytes
        : (encoding === "br" ? zlib.brotliDecompressSync : zlib.unzipSync)(bytes, {
            maxOutputLength: MAX_VALUE,
          });
    lookOn(response, "push", (chunk: Buffer | null) => {
      if (chunk !== null) exchange.add(chunk);
      else
        exchange.end((bytes) =>
          record([
            ["status", scalar(statusCode)],
            ...(statusMessage === http.STATUS_CODES[statusCode]
              ? []
              : [["statusText", scalar(statusMessage)] as const]),
            ["headers", kept],
            ["body", bodyOf(decoded(bytes))],
          ]),
        );
    });
  });
  return request;
}

function headersOf(headers: object): Expression {
  return (
    expressionOf(
      Object.fromEntries(Object.entries(headers).filter(([name]) => !PASSING_HEADERS.test(name))),
    ) ?? record([])
  );
}

function bodyOf(bytes: Buffer): Expression {
  const expression = bytesOf(bytes);
  return expression.kind === "call" && expression.items.length === 1
    ? (expression.items[0] as Expression)
    : expression;
}
