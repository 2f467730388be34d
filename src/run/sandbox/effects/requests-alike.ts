// Where one version sends by `fetch` and the other by `node:http`, a request is shown and answered in one way.
import type http from "node:http";
import { around } from "../../../core/around";
import { messageOf } from "../../../core/errors";
import { attempt, Thrown } from "../../../core/print/reflection";
import { runningIfAny } from "../../running";
import { answerRequest } from "./answer-request";
import { refusal, type Attempt } from "./guard";

const REPLY = "fetch()";
/** What a client adds by itself. */
const OF_A_CLIENT =
  /^(?:(?:host|connection|content-length|transfer-encoding|accept-encoding): |accept: (?:application\/json, text\/plain, )?\*\/\*$|user-agent: (?:axios|node|got))/;

export function fetchAlike(given: Attempt): Promise<Response> {
  const request = attempt(() => new Request(...(given.parameters as [string, RequestInit?])));
  if (request instanceof Thrown) return Promise.reject(request.error as Error);
  const { method, url, headers } = request as Request;
  given.noteLater("request", async () =>
    shown(method, url, [...headers], Buffer.from(await (request as Request).arrayBuffer())),
  );
  return responseTo(url, given);
}

export function requestAlike(given: Attempt, protocol: string): http.ClientRequest {
  const chunks: Buffer[] = [];
  const url = (): string =>
    `${protocol}://${String(request.getHeader("host") ?? request.host)}${request.path}`;
  answerRequest(given.parameters, protocol, async () => {
    // The request is made only once its agent is in place.
    await Promise.resolve();
    const response = await responseTo(url(), given);
    const { status, statusText, headers } = response;
    return { status, statusText, headers: Object.fromEntries(headers), body: await response.arrayBuffer() };
  });
  const request = given.proceed() as http.ClientRequest;
  for (const name of ["write", "end"])
    around(request, name, (proceed, parameters) => {
      const [data] = parameters;
      if (typeof data === "string" || data instanceof Uint8Array) chunks.push(Buffer.from(data));
      return proceed(parameters);
    });
  given.noteLater("request", () =>
    Promise.resolve(
      shown(request.method, url(), Object.entries(request.getHeaders()), Buffer.concat(chunks)),
    ),
  );
  return request;
}

async function responseTo(url: string, { replies }: Attempt): Promise<Response> {
  runningIfAny()?.clues?.queries.push({ name: REPLY, text: url, values: [] });
  try {
    const response = (await replies?.take(REPLY, [url])?.value) as Response | undefined;
    if (response === undefined) throw new TypeError("fetch failed", { cause: refusal("the network") });
    if (!response.ok) replies?.requestFailures.push(String(response.status), response.statusText);
    return response;
  } catch (error) {
    replies?.requestFailures.push(messageOf(error));
    throw error;
  }
}

function shown(
  method: string,
  address: string,
  headers: readonly [string, unknown][],
  body: Buffer,
): unknown[] {
  const url = new URL(address);
  // Clients differ in which characters of a query they escape.
  [url.search, url.hash] = [String(url.searchParams), ""];
  const own = headers
    .map(([name, value]) => [name, String(value)] as const)
    .filter((header) => !OF_A_CLIENT.test(header.join(": ")));
  return [`${method} ${url.href}`, Object.fromEntries(own), ...(body.length > 0 ? [String(body)] : [])];
}
