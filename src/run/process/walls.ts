// The second wall of containment. Node itself refuses whatever gets past the guards.
import os from "node:os";
import path from "node:path";

const OUTPUT_DEVICES = ["stdout", "stderr", "null", "fd/1", "fd/2"]
  .map((name) => `/dev/${name}`)
  .concat("/proc/self/fd/1", "/proc/self/fd/2");
/** Module hooks need a thread, and the others would open the wall. */
const UNFIT_OPTIONS =
  /(?:^|\s)(?:--(?:import|(?:experimental-)?loader)(?:=|\s+)(?:"[^"]*"|\S+)|--(?:allow-|inspect)\S*)/g;
/** What Node and the system read as the process starts. */
const NEEDED =
  /^(?:NODE_(?:OPTIONS|PATH|ICU_DATA|PRESERVE_SYMLINKS)|ICU_DATA|OPENSSL_CONF|(?:DY)?LD_LIBRARY_PATH|SystemRoot|TE?MP)$/i;
/** What a script sees, whatever the machine. Windows needs a few more. */
const SEEN =
  process.platform === "win32"
    ? /^(?:HOME|PATH|PWD|TZ|TMPDIR|SystemRoot|TE?MP|USERPROFILE)$/i
    : /^(?:HOME|PATH|PWD|TZ|TMPDIR)$/;

export function wallFlags(): string[] {
  const isStable = process.allowedNodeEnvironmentFlags.has("--permission");
  const devices = process.platform === "win32" ? [] : OUTPUT_DEVICES;
  return [
    isStable ? "--permission" : "--experimental-permission",
    "--allow-fs-read=*",
    "--allow-addons",
    ...devices.map((device) => `--allow-fs-write=${device}`),
  ];
}

export function walledVariables(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const NODE_OPTIONS = variables.NODE_OPTIONS?.replace(UNFIT_OPTIONS, "");
  return { ...variables, NODE_OPTIONS, NODE_V8_COVERAGE: undefined };
}

/** Code often takes a home folder and a PATH for granted, so it has those too. */
export function cleanVariables(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(variables).filter(([name]) => NEEDED.test(name))),
    HOME: os.homedir(),
    TMPDIR: os.tmpdir(),
    PATH: ["/usr/bin", "/bin"].join(path.delimiter),
  };
}

/** Once Node has started, the code need not see what only some machines set. */
export function forgetStartingVariables(): void {
  for (const name of Object.keys(process.env))
    if (!SEEN.test(name)) Reflect.deleteProperty(process.env, name);
}
