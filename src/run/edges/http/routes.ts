// Asks an application's own router for its routes, such as `GET /orders/:id`.
import type http from "node:http";
import type { Callable } from "../../../core/callable";
import { attempt, isObject } from "../../../core/print/reflection";

interface Layer {
  readonly handle?: { readonly stack?: Layer[] };
  readonly route?: { readonly path: unknown; readonly methods: object };
}

interface KoaRouter {
  readonly stack: readonly { readonly path: unknown; readonly methods: readonly string[] }[];
}

const EXPRESS_ROUTER = /[\\/]node_modules[\\/](?:router[\\/]index|express[\\/]lib[\\/]router[\\/]index)\.js$/;
const FASTIFY_ROUTER = /[\\/]find-my-way[\\/]index\.js$/;
const KOA = /[\\/]koa[\\/]lib[\\/]application\.js$/;
const WORTH_A_REQUEST = /^(?:GET|POST|PUT|PATCH|DELETE) \/[^*{(]*$/;

/** Express forgets the path at which it has mounted a router. */
const mounts = new WeakMap<object, unknown>();
/** Fastify and Koa keep their routers out of reach, so their routes are noted as they are added. By loader. */
const added = new WeakMap<object, (() => string[])[]>();

export function watchRouters(file: string, exports: unknown, owner: object): void {
  if (typeof exports !== "function") return;
  const prototype = exports.prototype as Record<string, unknown>;
  const note = (routes: () => string[]): void => void added.set(owner, [...(added.get(owner) ?? []), routes]);
  if (EXPRESS_ROUTER.test(file))
    after("use" in exports ? exports : prototype, "use", (router, [path]) => {
      for (const layer of (router as { stack: Layer[] }).stack)
        if (!mounts.has(layer)) mounts.set(layer, [path].flat()[0]);
    });
  if (FASTIFY_ROUTER.test(file))
    after(prototype, "on", (_, [methods, path, ...rest]) => {
      // Fastify answers unknown paths through a second router, whose routes have no URL.
      const { config } = Object(rest.at(-1)) as { config?: { url?: string } };
      if (config === undefined || config.url !== undefined)
        note(() => [methods].flat().map((method) => `${String(method)} ${String(path)}`));
    });
  if (KOA.test(file))
    after(prototype, "use", (_, [middleware]) => {
      const { stack = [] } = (middleware as { router?: KoaRouter }).router ?? {};
      note(() => stack.flatMap(({ path, methods }) => methods.map((method) => `${method} ${String(path)}`)));
    });
}

export function routesOf(server: http.Server, owner: object): string[] {
  const [app] = server.listeners("request") as unknown as Record<string, unknown>[];
  const router = app?._router ?? attempt(() => app?.router);
  const routes = [
    ...(isObject(router) ? routesAmong((router.stack ?? []) as Layer[], "") : []),
    ...(added.get(owner) ?? []).flatMap((list) => list()),
  ];
  added.delete(owner);
  const plain = routes.map((route) =>
    route.replace(/(:\w+)(?:\([^)]*\)|\?)/g, "$1").replace(/(?<=[^ ])\/+$|\/(?=\/)/g, ""),
  );
  return [...new Set(plain)].filter((route) => WORTH_A_REQUEST.test(route));
}

function routesAmong(layers: readonly Layer[], prefix: string): string[] {
  return layers.flatMap((layer) => {
    const { route, handle } = layer;
    const mount = mounts.get(layer);
    if (!route) return routesAmong(handle?.stack ?? [], prefix + (typeof mount === "string" ? mount : ""));
    const [path] = [route.path].flat();
    const methods = Object.keys(route.methods).map((method) =>
      method === "_all" ? "GET" : method.toUpperCase(),
    );
    return typeof path === "string" ? methods.map((method) => `${method} ${prefix}${path}`) : [];
  });
}

function after(holder: object, name: string, listener: (self: unknown, parameters: unknown[]) => void): void {
  const original = Reflect.get(holder, name) as Callable;
  Reflect.set(holder, name, function (this: unknown, ...parameters: unknown[]) {
    const result = Reflect.apply(original, this, parameters);
    listener(this, parameters);
    return result;
  });
}
