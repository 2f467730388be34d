// With NODE_EXTRA_CA_CERTS set, Node parses every root certificate as it starts, which adds about
// 60 ms to a check of 200. A runner starts without it, and trusts the file on first need.
import fs from "node:fs";

const DEFERRED = "ASSAY_DEFERRED_CA_CERTS";

export function deferringCertificates(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...env, NODE_EXTRA_CA_CERTS: undefined, [DEFERRED]: env.NODE_EXTRA_CA_CERTS };
}

export function trustDeferredCertificates(): void {
  const file = process.env[DEFERRED];
  Reflect.deleteProperty(process.env, DEFERRED);
  if (!file) return;
  process.env.NODE_EXTRA_CA_CERTS = file;
  const tls = require("node:tls") as typeof import("node:tls");
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => {
    const created = createSecureContext(options);
    const context = created.context as { addCACert(certificates: Buffer): void };
    if (options?.ca === undefined && fs.existsSync(file)) context.addCACert(fs.readFileSync(file));
    return created;
  };
}
