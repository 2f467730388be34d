// One request and its response. Node's own client and server speak to each other, through two streams that are no socket.
import http from "node:http";
import https from "node:https";
import type { Socket } from "node:net";
import { duplexPair, type Duplex } from "node:stream";
import { UserError } from "../../../core/errors";
import { isPlainObject } from "../../../core/json-input";

export interface RequestOptions {
  readonly query?: Record<string, string>;
  readonly headers?: Record<string, string>;
  /** Text and bytes are sent as they are, and anything else as JSON. */
  readonly body?: unknown;
  /** The fields of an HTML form. */
  readonly form?: Record<string, string>;
}

export interface Response {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: Buffer;
  /** It was still open when the waiting ended, or it broke off. */
  readonly isCutShort: boolean;
}

/** On a clock that is virtual by default. */
const PATIENCE_MS = 60_000;
const OPTIONS = ["query", "headers", "body", "form"];

/** Gives nothing if no response begins. */
export function exchange(
  server: http.Server,
  address: string,
  options: RequestOptions = {},
): Promise<Response | undefined> {
  const [, method, path] = /^([A-Z]+) (\/\S*)$/.exec(String(address)) ?? [];
  if (path === undefined) throw new UserError('request takes a method and a path, like "GET /orders"');
  if (!isPlainObject(options) || Object.keys(options).some((key) => !OPTIONS.includes(key)))
    throw new UserError(`the options of request are ${OPTIONS.join(", ")}`);
  // A search watches which fields are sought, and our own reading must not count.
  const { query, headers, ...payload }: RequestOptions = { ...options };
  const { type, bytes } = payloadOf(payload);
  const search = String(new URLSearchParams(query));
  const [near, far] = duplexPair().map(asSocket) as [Socket, Socket];
  const request = new http.ClientRequest({
    method,
    path: search === "" ? path : `${path}${path.includes("?") ? "&" : "?"}${search}`,
    headers: {
      ...(type && { "content-type": type }),
      ...(bytes && { "content-length": bytes.length }),
      ...headers,
    },
    createConnection: () => near,
  });
  server.emit(server instanceof https.Server ? "secureConnection" : "connection", far);
  return new Promise((resolve) => {
    let response: http.IncomingMessage | undefined;
    const chunks: Buffer[] = [];
    const finish = (): void => {
      clearTimeout(timer);
      const body = Buffer.concat(chunks);
      resolve(
        response && {
          status: response.statusCode ?? 0,
          headers: response.headers,
          body,
          isCutShort: !response.complete,
        },
      );
      setImmediate(() => [near, far].forEach((each) => each.destroy()));
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    request.on("error", finish).on("response", (given: http.IncomingMessage) => {
      response = given
        .on("data", (chunk: Buffer) => chunks.push(chunk))
        .on("end", finish)
        .on("error", finish);
    });
    request.end(bytes);
  });
}

function payloadOf({ body, form }: RequestOptions): { type?: string; bytes?: Buffer } {
  if (form)
    return {
      type: "application/x-www-form-urlencoded",
      bytes: Buffer.from(String(new URLSearchParams(form))),
    };
  if (body === undefined) return {};
  if (typeof body === "string" || body instanceof Uint8Array)
    return { type: "text/plain", bytes: Buffer.from(body) };
  return { type: "application/json", bytes: Buffer.from(JSON.stringify(body)) };
}

function asSocket(stream: Duplex): Duplex {
  const itself = (): Duplex => stream;
  return Object.assign(stream.on("error", itself), {
    remoteAddress: "127.0.0.1",
    setTimeout: itself,
    setNoDelay: itself,
    setKeepAlive: itself,
    ref: itself,
    unref: itself,
  });
}
