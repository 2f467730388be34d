import dgram from "node:dgram";
import dns from "node:dns";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import type { Callable } from "../../../core/callable";
import { isObject } from "../../../core/print/reflection";
import { runningIfAny } from "../../running";
import { answerRequest } from "./answer-request";
import { shown } from "./files/parameters";
import { refusal, type Attempt, type Guard } from "./guard";
import { fetchAlike, requestAlike } from "./requests-alike";
import { uploadIn } from "./uploads";

const LOOKUP = /^(?:lookup|resolve|reverse)/;

/** Every connection ends at `Socket.connect`. The layers above it are replaced only to say more. */
export function containNetwork(guard: Guard): void {
  let isInRequest = false;
  guard.replace(net.Socket.prototype, "connect", ({ self, parameters, note, noteRefusal }) => {
    noteRefusal(isInRequest ? "node:http" : "node:net");
    const [first, second] = parameters.flat();
    if (!isInRequest)
      note(
        "net.connect",
        isObject(first)
          ? [
              first.path ??
                `${typeof first.host === "string" ? first.host : "localhost"}:${String(first.port)}`,
            ]
          : [first, second].filter((each) => typeof each !== "function"),
      );
    process.nextTick(() => (self as net.Socket).destroy(refusal("the network")));
    // What is written meanwhile waits, as for a real connection.
    return Object.assign(self as net.Socket, { connecting: true });
  });
  for (const [module, protocol] of [
    [http, "http"],
    [https, "https"],
  ] as const) {
    for (const name of ["request", "get"]) {
      guard.replace(module, name, (attempt) => {
        const { replies, parameters } = attempt;
        if (runningIfAny()?.sendsAlike) return requestAlike(attempt, protocol);
        const key = `${protocol}.request()`;
        if (replies?.has(key))
          answerRequest(parameters, protocol, () => replies.take(key)?.value, replies.nextOf(key)?.afterMs);
        else replies?.take(key);
        isInRequest = true;
        try {
          return noteRequest(attempt.proceed() as http.ClientRequest, protocol, attempt);
        } finally {
          isInRequest = false;
        }
      });
    }
  }
  guard.replace(globalThis, "fetch", (attempt) =>
    runningIfAny()?.sendsAlike ? fetchAlike(attempt) : containedFetch(attempt),
  );
  for (const name of ["listen", "_listen2"])
    guard.replace(net.Server.prototype, name, (attempt) => failLater("server.listen", attempt));
  for (const name of ["bind", "connect", "send", "addMembership", "addSourceSpecificMembership"])
    guard.replace(dgram.Socket.prototype, name, (attempt) => failLater(`dgram.${name}`, attempt));
  for (const holder of [dns, dns.Resolver.prototype, dns.promises, dns.promises.Resolver.prototype]) {
    for (const name of Object.getOwnPropertyNames(holder).filter((key) => LOOKUP.test(key)))
      guard.replace(holder, name, (attempt) => failLater(`dns.${name}`, attempt));
  }
}

function containedFetch({
  parameters: [target, ...options],
  note,
  noteLater,
  replies,
  rules,
}: Attempt): unknown {
  const address = isObject(target) && "href" in target ? target.href : target;
  note("fetch", [address, ...options]);
  runningIfAny()?.clues?.queries.push({ name: "fetch()", text: String(address), values: [] });
  const upload = rules.asksObjects ? uploadIn(target, options[0]) : undefined;
  if (upload) noteLater("upload", upload);
  const reply = replies?.take("fetch()", [address]);
  if (!reply) return Promise.reject(new TypeError("fetch failed", { cause: refusal("the network") }));
  const { value } = reply;
  return rules.actsAsNode && value instanceof Promise
    ? value.then((response) => withUrl(response, target))
    : value;
}

/** Only a response that was redirected has its `url` in the script. */
function withUrl(response: unknown, target: unknown): unknown {
  const url = String(target instanceof Request ? target.url : target);
  if (!(response instanceof Response) || response.url !== "" || !URL.canParse(url)) return response;
  return Object.defineProperty(response, "url", { value: new URL(url).href.replace(/#.*/, "") });
}

function noteRequest(request: http.ClientRequest, protocol: string, { note }: Attempt): http.ClientRequest {
  const { host = request.host, ...headers } = request.getHeaders();
  runningIfAny()?.clues?.queries.push({ name: `${protocol}.request()`, text: request.path, values: [] });
  note(`${protocol}.request`, [
    `${request.method} ${protocol}://${String(host)}${request.path}`,
    ...(Object.keys(headers).length > 0 ? [headers] : []),
  ]);
  for (const name of ["setHeader", "write", "end"] as const) {
    const method = Reflect.get(request, name) as Callable;
    Reflect.set(request, name, (...given: unknown[]) => {
      const data = given.filter((each) => each !== undefined && typeof each !== "function");
      if (data.length > 0) note(`request.${name}`, data.map(shown));
      return Reflect.apply(method, request, given);
    });
  }
  return request;
}

/** Fails in the way that the caller is waiting for: an event, a callback or a promise. */
function failLater(callee: string, { self, parameters, note }: Attempt): unknown {
  note(callee, parameters.filter((each) => typeof each !== "function").map(shown));
  const [error, done] = [refusal("the network"), parameters.at(-1)];
  const isEmitter = self instanceof net.Server || self instanceof dgram.Socket;
  if (typeof done === "function" && (!isEmitter || callee === "dgram.send"))
    return process.nextTick(done, error);
  if (!isEmitter) return Promise.reject(error);
  // A server that nobody is told about just never gets a visitor.
  process.nextTick(() => self.listenerCount("error") > 0 && self.emit("error", error));
  return self;
}
