// How a transcript shows a response. Users' approved files hold this text.
import { isUtf8 } from "node:buffer";
import { STATUS_CODES } from "node:http";
import { attempt, Thrown } from "../../../core/print/reflection";
import type { Response } from "./exchange";

/** These describe one transfer. */
const PASSING = /^(?:date|connection|keep-alive|transfer-encoding|content-length|x-response-time)$/;
/** Frameworks make such a tag from the body, or from a file's size and time. */
const MADE_TAG = /^W\/"[\da-f]+-[\w+/]+"$/;
const USUAL_JSON = /^application\/json(?:; ?charset=utf-8)?$/i;
/** In development, Express answers an error with its stack, which any refactor moves. */
const FRAMES_IN_HTML = /<br> &nbsp; &nbsp;at .*?(?=<\/pre>|$)/gm;
/** Any tag of a body that shows one of these moves with it. */
const FRAME = /\bat (?:\S+ ){0,4}?\S+\.[cm]?[jt]sx?:\d+:\d+/;

/** A response without what depends on the moment, on a file's time or on the layout of the code. */
export function steadyPartOf({ headers, body, ...rest }: Response): Response {
  const isFile = headers["accept-ranges"] !== undefined;
  const varies = (name: string): boolean =>
    PASSING.test(name) ||
    (name === "etag" && (isFile || MADE_TAG.test(headers.etag ?? "") || FRAME.test(String(body)))) ||
    (name === "last-modified" && isFile);
  return {
    ...rest,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => !varies(name))),
    body: isUtf8(body) ? Buffer.from(String(body).replace(FRAMES_IN_HTML, "")) : body,
  };
}

/** Shows each response of one script. Most headers are the same on all, so only the changes are listed. */
export class ResponseText {
  private headers = new Map<string, string>();

  constructor(private readonly show: (value: unknown) => string) {}

  linesOf(response: Response): string[] {
    const { status, headers, body, isCutShort } = steadyPartOf(response);
    const json = USUAL_JSON.test(headers["content-type"] ?? "")
      ? attempt(() => JSON.parse(String(body)))
      : new Thrown("");
    const isJson = !(json instanceof Thrown);
    const [before, now] = [this.headers, new Map<string, string>()];
    for (const name of Object.keys(headers).sort())
      if (!isJson || name !== "content-type") now.set(name, [headers[name]].flat().join(", "));
    this.headers = now;
    const gone = [...before.keys()].filter((name) => !now.has(name));
    return [
      `${status} ${STATUS_CODES[status] ?? ""}`.trim(),
      ...[...now].flatMap(([name, value]) => (before.get(name) === value ? [] : `  ${name}: ${value}`)),
      ...(gone.length > 0 ? [`  without ${gone.join(", ")}`] : []),
      ...(isJson
        ? [this.show(json)]
        : body.length === 0
          ? []
          : [this.show(isUtf8(body) ? String(body) : body)]),
      ...(isCutShort ? ["the response did not end"] : []),
    ];
  }
}
