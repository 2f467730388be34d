// What a call asks of its callee and its arguments.
import type * as Babel from "@babel/types";
import type { Node } from "@babel/types";
import { addToGroup } from "../../core/group-by";
import { isBuiltInMethod } from "./demand-shapes";
import { Demand } from "./demands";
import { pass, readGlobalCall, readMethodCall, type CallSite } from "./flow-calls";
import { OF_EVERY_OBJECT, readMember, readMerge, type Member } from "./flow-fields";
import { TYPE_NAMES } from "./flow-operators";
import type { Class, Reading } from "./flow-reading";
import { isFunction, only, unwrapped } from "./flow-scopes";
import { nameOf } from "./nodes";

type Call = Babel.CallExpression | Babel.OptionalCallExpression | Babel.NewExpression;

const TAKES_CALLBACK = /^(?:map|forEach|filter|reduce|some|every|find)$/;

export function readCall(reading: Reading, node: Call): Demand {
  const callee = unwrapped(node.callee);
  const member = "property" in callee && "object" in callee ? (callee as Member) : undefined;
  const [name, result] = [nameOf(callee) ?? "", new Demand()];
  const root = member?.object ?? callee;
  const isGlobal = root.type === "Identifier" && !reading.scope.find(root.name);
  const path = member ? `${nameOf(root)}.${name}` : name;
  const [argument] = node.arguments;
  if (isGlobal && path === "Object.assign") {
    readMerge(reading, node.arguments, result);
    return result;
  }
  if (path === "Promise.all" && argument?.type === "ArrayExpression") {
    const all = result.into("awaited");
    for (const [at, each] of argument.elements.entries())
      reading
        .read(each)
        .part("awaited")
        .flowTo(all.into(`#${at}`))
        .flowTo(all.into("element"));
    return result;
  }

  const receiver = reading.read(root);
  const items = node.arguments.map((each) => reading.read(each));
  const [first = new Demand()] = items;
  const site = { items, result, callBack: callBacksIn(reading, node, items) };
  if (path === "toString.call") first.use("tested");
  if (isGlobal && readGlobalCall(path, site)) return result;
  if (member && /^(?:then|catch|finally)$/.test(name)) {
    const value = receiver.part("awaited");
    if (name === "then") site.callBack(0, [value]).flowTo(result).flowTo(result.into("awaited"));
    else receiver.flowTo(result);
    return result;
  }
  const called = member ? readMember(reading, member, receiver) : receiver;
  called.use("function").part("result").flowTo(result);
  if ("optional" in node && node.optional) called.use("optional");
  const isBuiltIn = member !== undefined && readMethod(reading, node, member, receiver, site);
  follow(reading, node, callee, site, isBuiltIn);
  return result;
}

function callBacksIn(reading: Reading, node: Call, items: readonly Demand[]): CallSite["callBack"] {
  return (at, given) => {
    const [target, returned] = [reading.constants.find(node.arguments[at]), new Demand()];
    if (!isFunction(target)) items[at]?.use("likely function");
    reading.links.push(() => {
      const signature = target && reading.signatures.get(target);
      if (signature) pass(given, signature);
      signature?.result.flowTo(returned);
    });
    return returned;
  };
}

/** True if it looks like one of the language's methods. */
function readMethod(reading: Reading, node: Call, member: Member, receiver: Demand, site: CallSite): boolean {
  const name = nameOf(member);
  if (name === undefined || node.type === "NewExpression" || OF_EVERY_OBJECT.test(name)) return false;
  (receiver.methods ??= new Set()).add(name);
  const [argument] = node.arguments;
  const [first = new Demand()] = site.items;
  const isCallback =
    isFunction(reading.constants.find(argument)) ||
    /^(?:Boolean|is[A-Z]\w*|fn?|cb|callback|pred(?:icate)?|test)$/.test(nameOf(argument) ?? "");
  if (name === "find" ? !isCallback : TAKES_CALLBACK.test(name) && argument?.type === "ObjectExpression") {
    receiver.use("foreign");
    return false;
  }
  const known = reading.constants.find(member.object);
  if (/^(?:test|exec)$/.test(name) && (known?.type === "RegExpLiteral" || name === "test"))
    first.use("string");
  if (/^(?:includes|indexOf|has)$/.test(name) && known?.type === "ArrayExpression")
    for (const each of known.elements.slice(0, 24)) reading.constants.suggest(first, each);
  if (isBuiltInMethod(name)) readMethodCall(name, receiver, site);
  return isBuiltInMethod(name);
}

/** Passes the arguments on to the project's function, or else notes what is expected back. */
function follow(reading: Reading, node: Call, callee: Node, site: CallSite, isBuiltIn: boolean): void {
  const { scope } = reading;
  const name = callee.type === "Super" ? "constructor" : (nameOf(callee) ?? "");
  const holder = "object" in callee ? callee.object : callee;
  const binding = callee.type === "Identifier" ? scope.find(name) : undefined;
  const written = reading.constants.find(callee);
  const last = node.arguments.at(-1);
  reading.links.push(() => {
    const methodIn = (line: Class[], key: string): Node | undefined =>
      line.find(({ methods }) => methods.has(key))?.methods.get(key);
    let target: Node | undefined = isFunction(written) ? written : undefined;
    if (node.type === "NewExpression") target ??= methodIn(reading.lineOf(name), "constructor");
    else if (holder.type === "ThisExpression") target ??= methodIn(reading.lineOf(scope.owner), name);
    else if (holder.type === "Super") target ??= methodIn(reading.lineOf(scope.owner).slice(1), name);
    if (!target && !isBuiltIn && (!binding || binding.isImported)) {
      // A method often hands its work to a collaborator's method of the same name.
      const caller = scope.functionScope().routine?.node;
      target = only(reading.functions.get(name));
      if (target === caller) target = undefined;
    }
    const signature = target && reading.signatures.get(target);
    if (signature) {
      pass(site.items, signature);
      signature.result.flowTo(site.result);
      return;
    }
    if (/^is[A-Z]/.test(name))
      site.items[0]?.use("tested", TYPE_NAMES.get(name.slice(2).toLowerCase()) ?? "tested");
    const hasCallback = isFunction(last) && /^_?e(?:rr(?:or)?)?$/.test(nameOf(last.params[0]) ?? "");
    const given = hasCallback && last.params[1] ? reading.parameters.get(last.params[1]) : undefined;
    addToGroup(reading.results, name, given ?? site.result);
  });
}
