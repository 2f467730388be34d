// What can be read of a value only by waiting for it.
import { isUtf8 } from "node:buffer";
import timers from "node:timers";
import { types } from "node:util";
import { Thrown, type Key } from "./reflection";

// Copied before the sandbox replaces them.
const { clearTimeout, setImmediate, setTimeout } = timers;

const MAX_CHUNKS = 100_000;
const MAX_SILENCE_MS = 1000;

export const UNFINISHED = Symbol("unfinished");

export interface Contents {
  readonly label: string;
  /** Gives `UNFINISHED`, or a list that ends with it, if there may be more. */
  readonly read: () => Promise<unknown>;
}

export function contentsOf(value: Record<Key, unknown>, className: string): Contents | undefined {
  if (types.isPromise(value)) return { label: "Promise", read: () => stateOf(value) };
  const tag = Object.prototype.toString.call(value).slice(8, -1);
  if (tag === "Response" || tag === "Request")
    return { label: className, read: () => messageIn(value as unknown as Response & Request) };
  if (tag === "Blob" || tag === "File")
    return { label: className, read: () => fileIn(value as unknown as File) };
  const isStream = typeof value.pipe === "function" && typeof value.on === "function";
  // Reading a socket or the like would take what is not ours.
  if (
    isStream &&
    (typeof value.write === "function"
      ? typeof value._transform !== "function"
      : "fd" in value && value.fd === 0)
  )
    return { label: className, read: () => Promise.resolve(UNFINISHED) };
  if (!(Symbol.asyncIterator in value) || Symbol.iterator in value) return undefined;
  const isOfChunks = isStream || tag === "ReadableStream";
  if (
    !isOfChunks &&
    tag !== "AsyncGenerator" &&
    Object.keys(value).some((key) => typeof value[key] !== "function")
  )
    return undefined;
  return {
    label: className || tag,
    read: () => itemsIn(value as unknown as AsyncIterable<unknown>, isOfChunks),
  };
}

function stateOf(promise: Promise<unknown>): Promise<unknown> {
  const settled = promise.then(
    (resolved) => ({ resolved }),
    (rejected: unknown) => ({ rejected }),
  );
  return Promise.race([settled, new Promise((resolve) => setImmediate(resolve, UNFINISHED))]);
}

async function messageIn(message: Response & Request): Promise<object> {
  const names = ["method", "url", "status", "statusText", "redirected", "headers"] as const;
  const fields = names.flatMap((name) => (name in message ? [[name, message[name]] as const] : []));
  const body = message.bodyUsed ? "[already read]" : message.body && (await itemsIn(message.body, true));
  return { ...Object.fromEntries(fields), body };
}

async function fileIn(file: File): Promise<object> {
  const name = "name" in (file as Blob) ? { name: file.name } : {};
  if (typeof file.arrayBuffer !== "function")
    return { ...name, type: file.type, size: file.size, contents: UNFINISHED };
  return { ...name, type: file.type, contents: joined([new Uint8Array(await file.arrayBuffer())]) };
}

async function itemsIn(source: AsyncIterable<unknown>, isOfChunks: boolean): Promise<unknown> {
  const items: unknown[] = [];
  try {
    const iterator = source[Symbol.asyncIterator]();
    while (items.length < MAX_CHUNKS) {
      const step = await unlessSilent(iterator.next());
      if (step === undefined) break;
      if (step.done)
        return isOfChunks
          ? joined(items)
          : step.value === undefined
            ? items
            : [...items, { returned: step.value as unknown }];
      items.push(step.value);
    }
    return [...items, UNFINISHED];
  } catch (error) {
    return [...items, new Thrown(error)];
  }
}

function unlessSilent<Step>(step: Promise<Step>): Promise<Step | undefined> {
  let timer: NodeJS.Timeout;
  const silence = new Promise<undefined>(
    (resolve) => (timer = setTimeout(resolve, MAX_SILENCE_MS, undefined)),
  );
  return Promise.race([step, silence]).finally(() => clearTimeout(timer));
}

/** Where bytes are cut into chunks varies from run to run. */
function joined(chunks: readonly unknown[]): unknown {
  if (!chunks.every((chunk) => types.isUint8Array(chunk))) return chunks;
  const bytes = Buffer.concat(chunks);
  return isUtf8(bytes) ? bytes.toString() : Uint8Array.from(bytes);
}
