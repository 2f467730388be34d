// The parameters of the code's functions.
import type { Class, Node } from "@babel/types";
import type { Member } from "../../core/clues";
import type { SteeredCode } from "../../core/code/branches";
import { placesIn, rangeOf, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { lazy } from "../../core/lazy";
import type { Expression } from "../../core/script/script";
import { isTypeScript } from "../../run/loader/files";
import { Flows } from "./flows";
import { needsChecker, parameterTagsOf } from "./jsdoc";
import { literalOf, nameOf, nodesIn } from "./nodes";
import { ANY, resolved, type Shape, type Slot } from "./shapes";

const checking = lazy(() => require("./checker") as typeof import("./checker"));

export interface Signature {
  readonly slots: readonly Slot[];
  /** It is TypeScript, so no caller could give another type. */
  readonly isChecked: boolean;
  /** The parameters up to the last that a call cannot do without, if its code is known. */
  readonly needed?: readonly Slot[];
  readonly isAsync?: boolean;
}

type Callable = Extract<Node, { params: unknown }>;

interface Declared<Kind = Callable> {
  readonly node: Kind;
  readonly code: Code;
}

const MAX_OVERLOADS = 6;

export class Signatures {
  /** Those of the new code, and of the old. Read together, neither's calls could be followed. */
  private readonly flows = [false, true].map((isOld) =>
    lazy(() => new Flows(this.steered.flatMap(({ code }) => (this.isOld(code) === isOld ? code : [])))),
  );
  private readonly checker = lazy(() =>
    checking().checkerOf([...this.steered.map(({ code }) => code).filter(isTyped), ...this.typeFiles]),
  );
  private readonly declarations = new Map<string, Declared[]>();
  private readonly functions: Declared[] = [];
  private readonly classes: Declared<Class>[] = [];
  private readonly known = new Map<string, Signature[]>();
  /** Each script that is made asks several times, and spelling the key would be most of that. */
  private readonly byMember = new WeakMap<Member, Signature[]>();
  private readonly results = new Map<string, Shape | undefined>();

  /** `typeFiles` are the project's `.d.ts` files. */
  constructor(
    private readonly steered: readonly SteeredCode[],
    private readonly typeFiles: readonly Code[],
    private readonly isOld: (code: Code) => boolean = () => false,
  ) {
    for (const { code } of steered)
      for (const { node } of placesIn(code.program)) {
        if (isClass(node)) this.classes.push({ node, code });
        else if (/Function|Method$/.test(node.type) && "params" in node && !node.type.startsWith("TS"))
          this.functions.push({ node, code });
      }
    for (const code of typeFiles) for (const node of nodesIn(code.program)) this.noteDeclaration(node, code);
  }

  of(member: Member): Signature[] {
    const met = this.byMember.get(member);
    if (met) return met;
    const key = `${member.kind} ${member.path.at(-1)} ${member.name} ${probeOf(member)} ${member.arity}`;
    const signatures = this.known.get(key) ?? this.find(member);
    this.known.set(key, signatures);
    this.byMember.set(member, signatures);
    return signatures;
  }

  /** What the code gets from calling a collaborator's method or function of this name. */
  resultOf(callee: string, owner?: string): Shape | undefined {
    const key = `${owner}.${callee}`;
    if (!this.results.has(key)) {
      const mayCall = ({ code }: SteeredCode): boolean =>
        isTypeScript(code.file) && code.source.includes(callee);
      const declared = this.steered.some(mayCall) ? this.checker()?.resultOf(callee, owner) : undefined;
      this.results.set(key, declared ?? this.flowsOf()().resultOf(callee));
    }
    return this.results.get(key);
  }

  private find(member: Member): Signature[] {
    const { path, name = "", probe = -1, kind, arity = 1 } = member;
    const around = this.innermost(this.functions, probe);
    const owner = kind === "class" ? this.classOf(member, around) : undefined;
    const source = owner && this.constructingClassOf(owner);
    const constructor = source && constructorOf(source);
    if (owner && isTypeScript(owner.code.file) && !constructorOf(owner)) {
      // The checker also fills in a base class's type parameters, and knows the classes of packages.
      const slots = this.checker()?.constructorOf(owner.code, owner.node);
      if (slots) return [{ slots, isChecked: true, needed: upToLast(slots, (slot) => !slot.isOptional) }];
    }
    if (source && !constructor && !source.node.superClass)
      return [{ slots: [], needed: [], isChecked: isTypeScript(source.code.file) }];
    const own = owner ? constructor : around;
    if (own && isTypeScript(own.code.file)) return [this.signatureOf(own, own)];
    const declared = [...new Set([path.at(-1) ?? name, name])]
      .flatMap((each) => this.declarations.get(each) ?? [])
      .slice(0, MAX_OVERLOADS);
    const signatures = [...(own ? [own] : []), ...declared].map((each) => this.signatureOf(each, own));
    const slots = Array.from({ length: arity + 1 }, (_, index): Slot => ({
      name: "",
      shape: ANY,
      isOptional: index >= arity,
      isRest: index >= arity,
    }));
    return signatures.length > 0 ? signatures : [{ slots, isChecked: false }];
  }

  private flowsOf(code?: Code): () => Flows {
    return this.flows[Number(code !== undefined && this.isOld(code))] as () => Flows;
  }

  private placeOf(probe: number): { code?: Code; offset: number } {
    const { code, offsets } = this.steered.find((each) => each.offsets.has(probe)) ?? {};
    return { code, offset: offsets?.get(probe) ?? -1 };
  }

  private innermost<Kind extends Node>(
    all: readonly Declared<Kind>[],
    probe: number,
  ): Declared<Kind> | undefined {
    const { code, offset } = this.placeOf(probe);
    return all.findLast(
      (each) => each.code === code && rangeOf(each.node).start < offset && offset < rangeOf(each.node).end,
    );
  }

  /** Undefined for a plain function that is called with `new`. */
  private classOf(member: Member, around: Declared | undefined): Declared<Class> | undefined {
    const enclosing = this.innermost(this.classes, member.probe ?? -1);
    if (enclosing || around) return enclosing;
    return this.classNamed(member.name || member.path.at(-1), this.placeOf(probeOf(member) ?? -1).code);
  }

  /** A comparison holds two versions of each class, so the one whose path is most like that of `near` is meant. */
  private classNamed(name: string | undefined, near: Code | undefined): Declared<Class> | undefined {
    const likeness = ({ code }: Declared<Class>): number =>
      `${code.file}\0`.split("").findIndex((letter, at) => letter !== near?.file[at]);
    return this.classes
      .filter(({ node }) => name !== undefined && nameOf(node.id) === name)
      .sort((a, b) => likeness(a) - likeness(b))
      .at(-1);
  }

  /** The nearest ancestor that has a constructor, or else the furthest that is known. */
  private constructingClassOf(owner: Declared<Class>): Declared<Class> {
    const line = new Set([owner]);
    for (const each of line) {
      const parent = constructorOf(each)
        ? undefined
        : this.classNamed(nameOf(each.node.superClass), each.code);
      if (parent) line.add(parent);
    }
    return [...line].at(-1) ?? owner;
  }

  /** `own` is the function that runs, of which `declared` may be only a declaration. */
  private signatureOf(declared: Declared, own: Declared | undefined): Signature {
    const { node, code } = declared;
    const { start, end } = rangeOf(node);
    const tags = isTypeScript(code.file) ? undefined : parameterTagsOf(code, node);
    const isJavaScript = own !== undefined && !isTypeScript(own.code.file);
    const running = own ? parametersOf(own.node) : [];
    const slots = parametersOf(node).map((parameter, index): Slot => {
      const slot = writtenSlotOf(parameter);
      const tag = tags?.get(slot.name);
      const checked = isTyped(code) ? this.checker()?.parameterOf(code, parameter) : undefined;
      const type = checked?.shape ?? tag?.shape ?? ANY;
      const used = running[index];
      // A declaration may gather in `...rest` what the code names one by one, or the reverse.
      const isAlike = used !== undefined && writtenSlotOf(used).isRest === slot.isRest;
      const shape = isAlike ? this.shapeInUse(type, used, isJavaScript, this.flowsOf(own?.code)) : type;
      return {
        ...slot,
        shape: withSample(
          shape.kind === "any" && slot.shape !== ANY ? slot.shape : shape,
          defaultOf(parameter),
        ),
        isOptional: Boolean(slot.isOptional || tag?.isOptional || checked?.isOptional),
      };
    });
    const takesMore = /\barguments\b/.test(code.source.slice(start, end)) && !slots.at(-1)?.isRest;
    const isChecked = /(?<!\.d)\.[cm]?tsx?$/.test(code.file);
    return {
      needed: upToLast(slots, ({ name, isOptional }) => !isOptional && (isChecked || isReliedOn(name, node))),
      slots: takesMore ? [...slots, { name: "", shape: ANY, isRest: true, isOptional: true }] : slots,
      isChecked,
      isAsync: "async" in node && node.async === true,
    };
  }

  private shapeInUse(type: Shape, parameter: Node, isJavaScript: boolean, flows: () => Flows): Shape {
    const known = resolved(type);
    const holdsAnything = (known.kind === "list" || known.kind === "dictionary") && known.of.kind === "any";
    if (known.kind === "any" || (isJavaScript && holdsAnything)) {
      const { shape } = flows().slotOf(parameter);
      return shape.kind === "any" && known.kind !== "any" ? type : shape;
    }
    // Code that checks a type as it runs has a branch for the other types.
    return isJavaScript && flows().isTested(parameter) ? { kind: "either", options: [type, ANY] } : type;
  }

  private noteDeclaration(node: Node, code: Code): void {
    const add = (name: string | undefined, callable: Node): void => {
      const params =
        "params" in callable ? callable.params : "parameters" in callable ? callable.parameters : undefined;
      if (params)
        addToGroup(this.declarations, name ?? "default", { node: { ...callable, params } as Callable, code });
    };
    if (isClass(node)) for (const each of node.body.body.filter(isConstructor)) add(nameOf(node.id), each);
    else if (/^TS(?:Declare|MethodSignature)/.test(node.type))
      add(nameOf("id" in node ? node.id : node), node);
  }
}

function isTyped(code: Code): boolean {
  return isTypeScript(code.file) || needsChecker(code);
}

function isClass(node: Node): node is Class {
  return node.type === "ClassDeclaration" || node.type === "ClassExpression";
}

function isConstructor(node: Node): boolean {
  return "kind" in node && node.kind === "constructor";
}

function constructorOf({ node, code }: Declared<Class>): Declared | undefined {
  const found = node.body.body.filter((each) => each.type === "ClassMethod").find(isConstructor);
  return found && { node: found, code };
}

/** A class with no probe of its own may have inherited a method that has one. */
function probeOf({ probe, methods = [] }: Member): number | undefined {
  return probe ?? methods.find((each) => each.probe !== undefined)?.probe;
}

function parametersOf({ params }: Callable): Node[] {
  return (params as Node[]).filter((each) => nameOf(each) !== "this");
}

function upToLast(slots: readonly Slot[], isNeeded: (slot: Slot) => boolean): Slot[] {
  return slots.slice(0, slots.findLastIndex(isNeeded) + 1);
}

/** What a parameter's form tells, apart from its type. */
function writtenSlotOf(node: Node): Slot {
  const isOptional = "optional" in node && node.optional === true;
  switch (node.type) {
    case "TSParameterProperty":
      return writtenSlotOf(node.parameter);
    case "AssignmentPattern":
      return { ...writtenSlotOf(node.left), isOptional: true };
    case "RestElement":
      return { name: nameOf(node.argument) ?? "", shape: ANY, isRest: true, isOptional: true };
    case "ObjectPattern": {
      const names = node.properties.flatMap((each) => nameOf(each) ?? []);
      const fields = names.map((name) => ({ name, shape: ANY, isOptional: true }));
      return { name: "options", shape: { kind: "record", fields }, isOptional };
    }
    case "ArrayPattern":
      return { name: "", shape: { kind: "list", of: ANY }, isOptional };
    default:
      return { name: nameOf(node) ?? "", shape: ANY, isOptional };
  }
}

function defaultOf(node: Node): Expression | undefined {
  if (node.type === "TSParameterProperty") return defaultOf(node.parameter);
  return node.type === "AssignmentPattern" ? literalOf(node.right) : undefined;
}

function withSample(shape: Shape, sample: Expression | undefined): Shape {
  if (sample?.kind !== "scalar") return shape;
  if (shape.kind === "either")
    return { ...shape, options: shape.options.map((each) => withSample(each, sample)) };
  if (shape.kind !== "number" && shape.kind !== "string" && shape.kind !== "boolean") return shape;
  const { samples = [] } = shape;
  const isNew = !samples.some((each) => each.kind === "scalar" && each.value === sample.value);
  return isNew && shape.kind === typeof sample.value ? { ...shape, samples: [sample, ...samples] } : shape;
}

/** In JavaScript a parameter is needed if the function computes with it, and never asks whether it is there. */
function isReliedOn(name: string, callable: Callable): boolean {
  const uses = placesIn(callable).filter(
    ({ node, key }) =>
      node.type === "Identifier" && node.name === name && !/^(?:params|key|property)$/.test(key),
  );
  const asks = uses.some(
    ({ parent, key }) =>
      key === "test" ||
      /^(?:Logical|Unary|Optional)/.test(parent.type) ||
      ("operator" in parent && /^[!=]=/.test(parent.operator)),
  );
  const computes = uses.some(
    ({ parent, key }) =>
      /^(?:object|callee|expressions|discriminant)$/.test(key) || parent.type === "BinaryExpression",
  );
  const isDestructured =
    name === "options" && (callable.params as Node[]).some(({ type }) => type === "ObjectPattern");
  return isDestructured || (computes && !asks);
}
