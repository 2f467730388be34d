// Notes each request that a service gets, as a step of a script. The service reads the real one, untouched.
import http from "node:http";
import https from "node:https";
import { isPlainObject } from "../../core/json-input";
import { attempt, Thrown } from "../../core/print/reflection";
import { call, scalar, type Expression, type Step } from "../../core/script/script";
import type { RequestOptions } from "../edges/http/exchange";
import { around } from "../../core/around";
import { RecordedCall } from "./recorded-call";
import type { Recorder } from "./recorder";
import { expressionOf, MAX_VALUE } from "./values";

/** These describe one transfer or the client's program, and not what is asked. */
const PASSING_HEADERS =
  /^(?:host|connection|keep-alive|te|transfer-encoding|content-length|accept-encoding|user-agent|if-none-match|if-modified-since|sec-.*|priority|upgrade-insecure-requests|postman-token)$/;
const SAYS_NOTHING = /^\*(?:\/\*)?$/;
/** With no database, a request is replayed after the first few that may have changed something. */
const MAX_HISTORY = 10;

export function watchIncoming(recorder: Recorder): void {
  const { journal, job } = recorder;
  const history: RecordedCall[] = [];
  for (const { prototype } of [http.Server, https.Server])
    around(prototype, "emit", (proceed, parameters) => {
      const [event, request, response] = parameters as [string, http.IncomingMessage, http.ServerResponse];
      if (event !== "request" || journal.isFull) return proceed(parameters);
      // A router changes both as it goes.
      const { method = "GET", url = "/" } = request;
      const headers = { ...request.headers };
      const recorded = new RecordedCall(++journal.calls, `${method} ${url.replace(/\?.*/, "")}`);
      const body = bodyOf(request);
      recorder.isStartingUp = false;
      for (const each of history) if (!each.problem && each.waiting === 0) recorded.earlier.add(each);
      response.once("close", () => {
        const step = attempt(() => stepFor(method, url, headers, body()));
        if (step instanceof Thrown) recorded.problem ??= "its body is too large";
        recorded.step = step instanceof Thrown ? { value: call("request") } : (step as Step);
        recorded.status = response.headersSent ? response.statusCode : 0;
        const mayHaveChanged = !job.service?.databases.length && !/^(?:GET|HEAD|OPTIONS)$/.test(method);
        if (mayHaveChanged && history.length < MAX_HISTORY) history.push(recorded);
        journal.touch(recorded);
      });
      // The body's events come from the connection, which belongs to no request.
      around(request, "emit", (emit, given) => recorder.inside(recorded, () => emit(given)));
      return recorder.inside(recorded, () => proceed(parameters));
    });
}

/** A listener would start the body flowing, so this looks on from inside `push`. */
function bodyOf(request: http.IncomingMessage): () => Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  around(request, "push", (push, given) => {
    const [chunk] = given as [Buffer | null];
    if (chunk !== null && size <= MAX_VALUE) size += (chunks[chunks.length] = chunk).length;
    return push(given);
  });
  return () => Buffer.concat(chunks);
}

function stepFor(method: string, url: string, given: http.IncomingHttpHeaders, bytes: Buffer): Step {
  const { "content-type": type, ...others } = given;
  const [, path = url, search = ""] = /^([^?]*)\?(.*)/.exec(url) ?? [];
  const [query, payload] = [fieldsIn(search), payloadOf(type ?? "", bytes)];
  const headers = Object.entries(payload === undefined ? given : others).filter(
    ([name, value]) => !PASSING_HEADERS.test(name) && !SAYS_NOTHING.test(String(value)),
  );
  const options = {
    ...(query && { query }),
    ...(headers.length > 0 && { headers: Object.fromEntries(headers) }),
    ...(payload ?? (bytes.length > 0 && { body: bytes })),
  };
  const more = Object.keys(options).length > 0 ? [expressionOf(options) as Expression] : [];
  return { value: call("request", scalar(`${method} ${query ? path : url}`), ...more) };
}

/** Nothing, for a body that must be kept as its bytes. */
function payloadOf(type: string, bytes: Buffer): Pick<RequestOptions, "body" | "form"> | undefined {
  if (bytes.length > MAX_VALUE) return undefined;
  const body = /^application\/json\b/.test(type) && attempt(() => JSON.parse(String(bytes)) as unknown);
  if (isPlainObject(body) || Array.isArray(body)) return { body };
  const form = /^application\/x-www-form-urlencoded\b/.test(type) && fieldsIn(String(bytes));
  return form ? { form } : undefined;
}

/** Nothing, if there are none, or if a name comes twice. */
function fieldsIn(text: string): Record<string, string> | undefined {
  const pairs = [...new URLSearchParams(text)];
  const fields = Object.fromEntries(pairs);
  return pairs.length > 0 && pairs.length === Object.keys(fields).length ? fields : undefined;
}
