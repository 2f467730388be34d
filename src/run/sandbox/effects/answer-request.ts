// Gives a request a response that a script holds. Node's own client reads it, from a stream that is no socket.
import http from "node:http";
import { Duplex } from "node:stream";
import { isObject } from "../../../core/print/reflection";
import { responseIn } from "../../calls/replies";

/** Changes the arguments of `http.request` in place. `answer` gives the response, or throws the request's error. */
export function answerRequest(
  parameters: unknown[],
  protocol: string,
  answer: () => unknown,
  afterMs?: number,
): void {
  const agent = Object.assign(new http.Agent(), {
    protocol: `${protocol}:`,
    defaultPort: protocol === "https" ? 443 : 80,
    createConnection: () => connectionGiving(answer, afterMs),
  });
  const at = parameters.findIndex(
    (each) => isObject(each) && typeof each !== "function" && !("searchParams" in each),
  );
  if (at < 0) parameters.splice(1, 0, { agent });
  else parameters[at] = { ...(parameters[at] as object), agent };
}

function connectionGiving(answer: () => unknown, afterMs?: number): Duplex {
  const connection = new Duplex({ read: () => undefined, write: (_chunk, _encoding, done) => done() });
  const response = new Promise((resolve) => resolve(answer())).then((given) => bytesOf(responseIn(given)));
  // It may fail long before it is sent.
  response.catch(() => undefined);
  const send = (): void =>
    void response.then(
      (bytes) => connection.push(bytes),
      (error: Error) => connection.destroy(error),
    );
  if (afterMs === undefined) setImmediate(send);
  else setTimeout(send, afterMs);
  const itself = (): Duplex => connection;
  return Object.assign(connection, {
    setTimeout: itself,
    setNoDelay: itself,
    setKeepAlive: itself,
    ref: itself,
    unref: itself,
  });
}

function bytesOf({ status, statusText, headers, body }: ReturnType<typeof responseIn>): Buffer {
  const fields = Object.entries({ ...headers, "content-length": String(body.length) }).flatMap(
    ([name, values]) => [values].flat().map((value) => `${name}: ${value}\r\n`),
  );
  return Buffer.concat([
    Buffer.from(
      `HTTP/1.1 ${status} ${statusText ?? http.STATUS_CODES[status] ?? "Unknown"}\r\n${fields.join("")}\r\n`,
    ),
    body,
  ]);
}
