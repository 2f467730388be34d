// A signed token is a secret, and without one a replay would get no further than the sign-in.
// So it is signed again, with the key that the replay will have.
import { createHmac } from "node:crypto";

const SIGNED = /^eyJ[\w-]+\.[\w-]+\.([\w-]{43}|[\w-]{64}|[\w-]{86})$/;

/** The variable that holds the key of a JSON Web Token, if one does. */
export function signerOf(token: string): string | undefined {
  if (!SIGNED.test(token)) return undefined;
  return Object.entries(process.env).find(([, key = ""]) => signedWith(token, key) === token)?.[0];
}

export function signedWith(token: string, key: string): string {
  const at = token.lastIndexOf(".");
  const bits = 8 * Buffer.from(token.slice(at + 1), "base64url").length;
  const content = token.slice(0, at);
  return `${content}.${createHmac(`sha${bits}`, key).update(content).digest("base64url")}`;
}
