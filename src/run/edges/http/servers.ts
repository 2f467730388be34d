// Finds the server of an application, which either exports it or listens as it loads.
import http from "node:http";
import https from "node:https";
import type { Callable } from "../../../core/callable";
import { UserError } from "../../../core/errors";
import { isObject } from "../../../core/print/reflection";
import { Patches } from "../../sandbox/patches";
import type { Visit } from "../../sandbox/sandbox";
import type { Site } from "../edge";

type Express = Callable & { json?: () => unknown; urlencoded?: (options: object) => unknown };

/** How long an application has to start, on a clock that is virtual by default. */
const PATIENCE_MS = 60_000;
const FACTORY = /^(?:default|(?:create|build|make|init|setup|get)?(?:app|application|server|router|api))$/i;
const ADDRESS = { address: "127.0.0.1", family: "IPv4", port: 3000 };

const listeners = new WeakMap<Visit, (server: http.Server) => void>();

export class Servers {
  private readonly listening: Promise<http.Server>;

  constructor(private readonly site: Site) {
    const { visit } = site;
    if (!listeners.has(visit)) pretendToListen(visit);
    this.listening = new Promise((resolve) => listeners.set(visit, resolve));
  }

  async serverOf(subject: unknown): Promise<http.Server> {
    const exported = Object.entries(
      isObject(subject) && typeof subject !== "function" ? subject : { default: subject },
    );
    const server =
      (await this.among([subject, ...exported.map(([, value]) => value)])) ?? (await this.onceListening());
    const factories = exported.filter(([name, value]) => FACTORY.test(name) && typeof value === "function");
    const made =
      server ??
      (await this.among([await (factories[0]?.[1] as Callable | undefined)?.()])) ??
      (await this.onceListening());
    if (made === undefined) throw new UserError("it exports no HTTP application, and none began to listen");
    await this.site.visit.catchUp();
    return made;
  }

  private async onceListening(): Promise<http.Server | undefined> {
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise<undefined>(
      (resolve) => (timer = setTimeout(resolve, PATIENCE_MS, undefined)),
    );
    return Promise.race([this.listening, patience]).finally(() => clearTimeout(timer));
  }

  private async among(values: readonly unknown[]): Promise<http.Server | undefined> {
    for (const value of values.filter(isObject)) {
      const offers = (...names: string[]): boolean =>
        names.every((name) => typeof value[name] === "function");
      const call = (name: string): unknown => Reflect.apply(value[name] as Callable, value, []);
      if (value instanceof http.Server) return value as http.Server;
      if (offers("ready", "inject"))
        return Promise.resolve(call("ready")).then(() => value.server as http.Server);
      if (offers("callback", "use")) return http.createServer(call("callback") as Callable);
      if (typeof value !== "function") continue;
      if (offers("handle", "route"))
        return http.createServer(offers("listen") ? value : this.appAround(value));
      if (/^[^{]*\(\s*req\w*\s*,\s*res\w*/.test(String(value))) return http.createServer(value);
    }
    return undefined;
  }

  /** A router is mounted as most applications mount theirs. */
  private appAround(router: unknown): Callable {
    const express = this.site.loader.require?.("express") as Express;
    const app = express() as Callable & { use: Callable };
    for (const each of [express.json?.(), express.urlencoded?.({ extended: true }), router])
      if (each) app.use(each);
    return app;
  }
}

function pretendToListen(visit: Visit): void {
  function listen(this: http.Server, ...parameters: unknown[]): http.Server {
    const done = parameters.at(-1);
    // Node would watch its connections with a real timer, which keeps the whole application in memory.
    for (const each of this.listeners("listening"))
      if (each.name === "setupConnectionsTracking") this.off("listening", each as Callable);
    if (typeof done === "function") this.once("listening", done as Callable);
    Object.defineProperties(this, {
      address: { value: () => ADDRESS, configurable: true },
      listening: { value: true, configurable: true },
    });
    process.nextTick(() => this.emit("listening"));
    listeners.get(visit)?.(this);
    return this;
  }
  const patches = new Patches()
    .add(http.Server.prototype, { listen })
    .add(https.Server.prototype, { listen });
  patches.apply();
  visit.onLeave(() => patches.revert());
}
