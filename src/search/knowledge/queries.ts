// Which of an object's methods only answer, and which of its fields are its own affair.
import type { Node } from "@babel/types";
import { placesIn, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { literally } from "../../core/literally";
import { functionNameAt, nameOf } from "./nodes";

type Callable = Extract<Node, { params: unknown; body: unknown }>;

const CHANGES =
  /^(?:push|pop|shift|unshift|splice|sort|reverse|fill|set\w*|add|delete|clear|next|assign|random\w*)$/;
const BUILT_IN = [Array, String, Number, Map, Set, Date, RegExp, Object];

/** The methods that take nothing, give something and change nothing, in every class that has them. */
export function queriesIn(files: readonly Code[]): string[] {
  const byName = new Map<string, Callable[]>();
  for (const place of files.flatMap(({ program }) => placesIn(program)))
    if (isCallable(place.node)) addToGroup(byName, functionNameAt(place) ?? "", place.node);
  const known = new Map<string, boolean>();
  const isPure = (name: string): boolean => {
    // A function that calls itself finds this.
    if (!known.has(name)) known.set(name, true).set(name, (byName.get(name) ?? []).every(changesNothing));
    return known.get(name) as boolean;
  };
  const changesNothing = (callable: Callable): boolean => {
    const nodes = placesIn(callable).map(({ node }) => node);
    const locals = nodes.flatMap((node) =>
      node.type === "VariableDeclarator" && !node.init?.type.endsWith("MemberExpression")
        ? (nameOf(node.id) ?? [])
        : [],
    );
    const isShared = (target: Node): boolean => {
      const root = rootOf(target);
      return root.type === "ThisExpression" || (root.type === "Identifier" && !locals.includes(root.name));
    };
    return nodes.every((node) => {
      if (node.type === "AssignmentExpression") return !isShared(node.left);
      if (node.type === "UpdateExpression" || (node.type === "UnaryExpression" && node.operator === "delete"))
        return !isShared(node.argument);
      if (node.type !== "CallExpression" && node.type !== "OptionalCallExpression") return true;
      const name = nameOf(node.callee) ?? "";
      if (!isShared(node.callee)) return true;
      if (CHANGES.test(name) && node.callee.type !== "Identifier") return false;
      const isLibrary = /^(?:[A-Z]|_$|parse(?:Int|Float)|isNaN|structuredClone)/.test(
        nameOf(rootOf(node.callee)) ?? "",
      );
      return (
        BUILT_IN.some(({ prototype }) => name in prototype) || (byName.has(name) ? isPure(name) : isLibrary)
      );
    });
  };
  const isQuery = (each: Callable): boolean =>
    each.params.length === 0 && !each.async && !each.generator && givesValue(each);
  return [...byName].flatMap(([name, all]) =>
    name !== "" && all.every(isQuery) && isPure(name) ? name : [],
  );
}

/** The fields that a class shows by other means, and that nothing outside it reads. `texts` are the project's files. */
export function internalFieldsIn(
  files: readonly Code[],
  texts: readonly { file: string; text: string }[],
): string[] {
  const verdicts = new Map<string, boolean[]>();
  for (const code of files) {
    const classes = placesIn(code.program).flatMap(({ node }) =>
      /^Class(?:Declaration|Expression)$/.test(node.type) ? node : [],
    );
    const outside = classes.reduce(
      (text, { start, end }) => text.replace(code.source.slice(start ?? 0, end ?? 0), ""),
      code.source,
    );
    for (const owner of classes.length > 0 ? classes : [code.program]) {
      const className = "id" in owner ? nameOf(owner.id) : undefined;
      const others = texts
        .filter(({ file, text }) => file !== code.file && text.includes(className ?? ""))
        .map(({ text }) => text);
      const methods = placesIn(owner).flatMap((place) =>
        isCallable(place.node) && functionNameAt(place) !== "constructor" ? place.node : [],
      );
      const isReadOutside = (field: string): boolean => {
        const read = new RegExp(String.raw`(?<!\bthis|\bself)\.${literally(field)}\b(?!\s*\()`);
        return [outside, ...others].some((text) => read.test(text));
      };
      const shown = new Set(
        methods.flatMap((each) => [...fieldsShownBy(each), ...fieldsCopiedBy(each, isReadOutside)]),
      );
      for (const field of new Set(methods.length > 0 ? fieldsIn(owner) : [])) {
        const isMethod = methods.some((each) => nameOf(each) === field);
        addToGroup(verdicts, field, shown.has(field) && !isMethod && !isReadOutside(field));
      }
    }
  }
  return [...verdicts].flatMap(([field, all]) => (all.every(Boolean) ? field : []));
}

/** What a method reads on the way to its answer, and the collaborators that it calls. */
function fieldsShownBy(method: Callable): string[] {
  const answers = givesValue(method);
  return placesIn(method).flatMap(({ node, key, parent }) => {
    const isWritten = key === "left" && parent.type === "AssignmentExpression";
    if (answers) return isWritten || key === "callee" ? [] : (fieldOfThis(node) ?? []);
    const isCall = node.type === "CallExpression" && !CHANGES.test(nameOf(node.callee) ?? "");
    const isOnCollaborator =
      isCall &&
      "object" in node.callee &&
      !BUILT_IN.some(({ prototype }) => (nameOf(node.callee) ?? "") in prototype);
    return isOnCollaborator && "object" in node.callee ? (fieldOfThis(node.callee.object) ?? []) : [];
  });
}

/** What a method puts into a field that others read, as `this.log.push({ turn: this.turn })` does. */
function fieldsCopiedBy(method: Callable, isReadOutside: (field: string) => boolean): string[] {
  return placesIn(method).flatMap(({ node }) => {
    const isStore =
      node.type === "CallExpression" && "object" in node.callee && CHANGES.test(nameOf(node.callee) ?? "");
    const holder =
      isStore && "object" in node.callee
        ? node.callee.object
        : node.type === "AssignmentExpression"
          ? node.left
          : undefined;
    const target = holder && fieldOfThis(holder);
    return target !== undefined && isReadOutside(target) ? fieldsIn(node) : [];
  });
}

function fieldsIn(root: Node): string[] {
  return placesIn(root).flatMap(({ node }) => fieldOfThis(node) ?? []);
}

function givesValue(callable: Callable): boolean {
  const isAnswer = (node: Node): boolean =>
    node.type === "ReturnStatement" && !!node.argument && node.argument.type !== "ThisExpression";
  const places = placesIn(callable);
  const inner = new Set(
    places.flatMap(({ node }) => (isCallable(node) ? placesIn(node).map((each) => each.node) : [])),
  );
  return (
    callable.body.type !== "BlockStatement" || places.some(({ node }) => isAnswer(node) && !inner.has(node))
  );
}

function fieldOfThis(node: Node): string | undefined {
  return node.type === "MemberExpression" && node.object.type === "ThisExpression" ? nameOf(node) : undefined;
}

function isCallable(node: Node): node is Callable {
  return /Function(?:Declaration|Expression)$|Method$/.test(node.type) && "body" in node;
}

function rootOf(node: Node): Node {
  return "object" in node
    ? rootOf(node.object)
    : node.type === "TSNonNullExpression"
      ? rootOf(node.expression)
      : node;
}
