// The steps that drive an application as its users do. Users' scripts hold these names.
import { isCallOf, type Script, type Step } from "./script";

export const EDGE_STEPS = {
  http: ["request"],
  react: [
    "render",
    "renderHook",
    "rerender",
    "unmount",
    "invoke",
    "click",
    "type",
    "press",
    "leave",
    "submit",
    "wait",
  ],
  program: ["run"],
} as const;

export type EdgeName = keyof typeof EDGE_STEPS;

/** The drivers that a stand-in can answer for. */
export const DATABASES = ["pg", "mysql", "mysql2", "mongoose", "mongodb", "ioredis"] as const;

export type Database = (typeof DATABASES)[number];

export function isOfDatabase(reply: string): boolean {
  return /^(?:sql\.[a-z]+|mongo\.[^.]+|redis)\.\w+\(\)$|^sql\.(?:begin|start|commit|rollback)\(\)$/.test(
    reply,
  );
}

/** The method and path of a step such as `request("GET /orders/7")`. */
export function addressIn({ value }: Step): string | undefined {
  const [address] = isCallOf(value, "request") ? value.items : [];
  return address?.kind === "scalar" && typeof address.value === "string" ? address.value : undefined;
}

/** What a script's first request is about: `orders` for `/api/v1/orders/7`. */
export function resourceOf(script: Script): string | undefined {
  const address = script.map(addressIn).find((each) => each !== undefined);
  if (address === undefined) return undefined;
  const parts = address.replace(/^\w+ |\?.*/g, "").split("/");
  return parts.find((part) => /^(?!api$|v\d+$)[a-z][\w-]*$/i.test(part)) ?? "root";
}

/** Whether an address is one of a route's, such as `GET /orders/:id`. */
export function isOnRoute(address: string, route: string): boolean {
  const [own, wanted] = [address, route].map((each) =>
    each.replace(/\?.*=.*|(?<=\w)\/$/g, "").split("/"),
  ) as [string[], string[]];
  return own.length === wanted.length && wanted.every((part, at) => part.startsWith(":") || part === own[at]);
}
