// The last request of a script, and the ways to change it.
import { addressIn } from "../../../core/script/edges";
import {
  call,
  childrenOf,
  scalar,
  type Expression,
  type Script,
  type Step,
} from "../../../core/script/script";
import { fieldIn, withField } from "../places";

export type Part = "headers" | "query" | "body" | "form";

export function requestOf(address: string, options?: Expression): Step {
  const given = options?.kind === "record" && options.fields.length > 0 ? [options] : [];
  return { value: call("request", scalar(address), ...given) };
}

export function addressOf(script: Script): string {
  return addressIn(script.at(-1) as Step) ?? "";
}

export function partOf(script: Script, part: Part): Expression | undefined {
  return fieldIn(optionsOf(script), part);
}

export function withPart(script: Script, part: Part, value?: Expression): Script {
  const isEmpty = part !== "body" && value?.kind === "record" && value.fields.length === 0;
  return script.with(
    -1,
    requestOf(addressOf(script), withField(optionsOf(script), part, isEmpty ? undefined : value)),
  );
}

export function withAddress(script: Script, address: string): Script {
  return script.with(-1, requestOf(address, optionsOf(script)));
}

export function takesBody(address: string): boolean {
  return /^(?:POST|PUT|PATCH) /.test(address);
}

/** A query holds only text. */
export function asText(value: Expression): Expression {
  return scalar(value.kind === "scalar" ? String(value.value) : "apple");
}

function optionsOf(script: Script): Expression | undefined {
  return childrenOf((script.at(-1) as Step).value)[1];
}
