// Every function of Node's that has no guard, and is not known to be harmless, is refused. So is one that a later Node adds.
import fs from "node:fs";
import os from "node:os";
import { builtinModules } from "node:module";
import { attempt, isObject, Thrown } from "../../../core/print/reflection";
import { refusal, type Guard } from "./guard";

/** These reach the outside, if at all, only through the modules below. */
const COMPUTING =
  /^(?:_http_\w+|_stream_\w+|_tls_\w+|assert|async_hooks|buffer|console|constants|crypto|diagnostics_channel|domain|events|path|perf_hooks|punycode|querystring|readline|repl|sea|stream|string_decoder|sys|test|timers|tty|url|util|vm|zlib)(?:\/|$)/;

/** What only reads or computes, or ends in a function that has a guard. A `*` stands for any letters. */
// prettier-ignore
const HARMLESS: Partial<Record<string, string>> = {
  fs: "*ReadStream *WriteStream Utf8Stream Dir Dirent Stats _toUnixTimestamp statfs* glob* watch watchFile unwatchFile",
  "fs/promises": "statfs glob watch",
  net: "Socket Stream Server connect createConnection createServer isIP* BlockList SocketAddress ?etDefaultAutoSelectFamily* _normalizeArgs _setSimultaneousAccepts",
  tls: "TLSSocket Server SecureContext connect createServer createSecure* checkServerIdentity convertALPNProtocols getCiphers ?et*CACertificates rootCertificates",
  dgram: "Socket createSocket",
  dns: "Resolver ?etServers ?etDefaultResultOrder",
  "dns/promises": "Resolver ?etServers ?etDefaultResultOrder",
  http: "Agent ClientRequest Server* *Message* createServer validateHeader* setMaxIdleHTTPParsers setGlobalProxyFromEnv _connectionListener WebSocket CloseEvent",
  https: "Agent Server createServer",
  http2: "connect create*Server get*Settings Http2Server* performServerHandshake",
  child_process: "ChildProcess exec execFile fork spawn",
  cluster: "Worker fork disconnect setupMaster setupPrimary",
  worker_threads: "MessagePort *Channel markAs* isMarkedAs* moveMessagePortToContext receiveMessageOnPort ?etEnvironmentData postMessageToThread",
  os: "arch availableParallelism cpus endianness freemem getPriority homedir hostname loadavg machine networkInterfaces platform release tmpdir totalmem type uptime userInfo version",
  v8: "cachedDataVersionTag get*Statistics getHeapSnapshot setFlagsFromString *erializer serialize deserialize GCProfiler queryObjects isStringOneByteRepresentation",
  inspector: "Session url close",
  "inspector/promises": "Session url close",
  module: "_* Module SourceMap createRequire isBuiltin find* ?etSourceMapsSupport syncBuiltinESMExports stripTypeScriptTypes registerHooks runMain wrap *CompileCache*",
  trace_events: "getEnabledCategories",
  sqlite: "StatementSync Session",
  process: "std* openStdin allowedNodeEnvironmentFlags get* _get* *Usage *Memory uptime hrtime cwd chdir umask exit reallyExit nextTick _tickCallback _fatalException *UncaughtExceptionCaptureCallback emitWarning assert _rawDebug setSourceMapsEnabled ref unref send _send disconnect _disconnect _st*ProfilerIdleNotifier",
  "process.report": "getReport",
};

export function refuseTheRest(guard: Guard): void {
  // Node's permissions refuse every binding, and old packages ask for this one as they load.
  guard.replace(process, "binding", ({ parameters: [name], proceed }) =>
    name === "constants" ? { fs: fs.constants, os: os.constants } : proceed(),
  );
  const names = new Set([...builtinModules.map((name) => name.replace(/^node:/, "")), "sqlite"]);
  for (const name of [...names].filter((each) => !COMPUTING.test(each)))
    refuseIn(
      guard,
      name,
      attempt(() => process.getBuiltinModule(`node:${name}`)),
    );
  refuseIn(guard, "process.report", process.report);
}

function refuseIn(guard: Guard, module: string, exports: unknown): void {
  if (!isObject(exports) || exports instanceof Thrown) return;
  const words = (HARMLESS[module] ?? "").replaceAll("*", String.raw`\w*`).replaceAll("?", ".");
  const harmless = new RegExp(`^(?:${words.replaceAll(" ", "|")})$`);
  for (const name of Object.keys(exports).filter((key) => !harmless.test(key)))
    guard.replace(exports, name, ({ note, noteRefusal, parameters }) => {
      noteRefusal(`node:${module}`);
      note(
        `${module}.${name}`,
        parameters.filter((each) => typeof each !== "function"),
      );
      throw refusal(`${module}.${name}`);
    });
}
