import { isUtf8 } from "node:buffer";
import { isObject } from "../../../core/print/reflection";

/** A way to read what a `fetch` sends, where that is a file, a form with files, or the body of a `Request`. */
export function uploadIn(target: unknown, options: unknown): (() => Promise<unknown[]>) | undefined {
  const body = isObject(options) ? options.body : undefined;
  if (body instanceof Blob) return async () => [await fileIn(body)];
  if (body instanceof FormData) {
    const files = [...body].flatMap(([field, value]) =>
      value instanceof Blob ? [[field, value] as const] : [],
    );
    return files.length === 0
      ? undefined
      : () => Promise.all(files.map(async ([field, file]) => ({ field, ...(await fileIn(file)) })));
  }
  const copy = target instanceof Request && target.body && !target.bodyUsed ? target.clone() : undefined;
  return copy && (async () => [{ method: copy.method, url: copy.url, ...(await fileIn(await copy.blob())) }]);
}

async function fileIn(file: Blob): Promise<object> {
  const bytes = Buffer.from(await file.arrayBuffer());
  return {
    ...("name" in file && { name: file.name }),
    type: file.type,
    contents: isUtf8(bytes) ? String(bytes) : bytes,
  };
}
