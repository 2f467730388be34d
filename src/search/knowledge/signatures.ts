// The parameters of the code's functions.
import type { Node } from "@babel/types";
import type { Member } from "../../core/clues";
import type { SteeredCode } from "../../core/code/branches";
import { placesIn, rangeOf, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { isTypeScript } from "../../run/loader/files";
import { nameOf, nodesIn } from "./nodes";
import { ANY, Types, type Slot } from "./shapes";

export interface Signature {
  readonly slots: readonly Slot[];
  /** It is TypeScript, so no caller could give another type. */
  readonly isChecked: boolean;
  /** The parameters up to the last that a call cannot do without, if its code is known. */
  readonly needed?: readonly Slot[];
}

type Callable = Extract<Node, { params: unknown }>;

interface Declared {
  readonly node: Callable;
  readonly code: Code;
  readonly isConstructor: boolean;
}

const PARAM_TAG = /@param\s+\{((?:[^{}]|\{[^{}]*\})+)\}\s+(\[?)([\w$.]+)/g;

export class Signatures {
  private readonly types: Types;
  private readonly byName = new Map<string, Declared[]>();
  private readonly all: Declared[] = [];
  private readonly known = new Map<string, Signature[]>();

  /** `typeFiles` declare types and run nothing. */
  constructor(
    private readonly steered: readonly SteeredCode[],
    private readonly typeFiles: readonly Code[],
  ) {
    const files = [...steered.map(({ code }) => code), ...typeFiles];
    this.types = new Types(files);
    for (const code of files) for (const node of nodesIn(code.program)) this.note(node, code);
  }

  of(member: Member): Signature[] {
    const key = `${member.path.at(-1)} ${member.name} ${member.probe} ${member.arity}`;
    if (!this.known.has(key)) this.known.set(key, this.find(member));
    return this.known.get(key) as Signature[];
  }

  private find({ path, name = "", probe = -1, kind, arity = 1 }: Member): Signature[] {
    const { code, offsets } = this.steered.find((each) => each.offsets.has(probe)) ?? {};
    const offset = offsets?.get(probe) ?? -1;
    const named = [...new Set([path.at(-1) ?? name, name])].flatMap((each) => this.byName.get(each) ?? []);
    const around = this.all.findLast(
      (each) => each.code === code && rangeOf(each.node).start < offset && offset < rangeOf(each.node).end,
    );
    const own =
      (kind === "class" ? named.find((each) => each.isConstructor && each.code === code) : undefined) ??
      (kind === "class" && around?.node.type === "ClassMethod" ? undefined : around);
    const declared = named.filter((each) => this.typeFiles.includes(each.code));
    const signatures = (
      own && isTypeScript(own.code.file)
        ? [typedFormOf(own, named)]
        : [...(own ? [own] : []), ...declared.slice(0, 6)]
    ).map((each) => this.signatureOf(each));
    const slots = Array.from({ length: arity + 1 }, (_, index): Slot => ({
      name: "",
      shape: ANY,
      isOptional: index >= arity,
      isRest: index >= arity,
    }));
    return signatures.length > 0 ? signatures : [{ slots, isChecked: false }];
  }

  private signatureOf({ node, code }: Declared): Signature {
    const { start, end } = rangeOf(node);
    const comment = code.comments.findLast(
      (each) => each.end <= start && !/[;}]/.test(code.source.slice(each.end, start)),
    );
    const tags = [...(comment?.text ?? "").matchAll(PARAM_TAG)];
    const slots = (node.params as Node[])
      .map((each) => this.types.slotOf(each))
      .filter(({ name }) => name !== "this")
      .map((slot) => {
        const [, type, bracket] = tags.find((tag) => tag[3] === slot.name) ?? [];
        return type && slot.shape === ANY
          ? { ...slot, shape: this.types.shapeOfText(type), isOptional: slot.isOptional || bracket === "[" }
          : slot;
      });
    const takesMore = /\barguments\b/.test(code.source.slice(start, end)) && !slots.at(-1)?.isRest;
    const isChecked = /(?<!\.d)\.[cm]?tsx?$/.test(code.file);
    const isNeeded = ({ name, isOptional }: Slot): boolean =>
      !isOptional && (isChecked || isReliedOn(name, node));
    return {
      needed: slots.slice(0, slots.findLastIndex(isNeeded) + 1),
      slots: takesMore ? [...slots, { name: "", shape: ANY, isRest: true, isOptional: true }] : slots,
      isChecked,
    };
  }

  private note(node: Node, code: Code): void {
    const add = (name: string | undefined, callable: Node, isConstructor = false): void => {
      const parameters =
        "params" in callable ? callable.params : "parameters" in callable ? callable.parameters : undefined;
      if (parameters)
        addToGroup(this.byName, name ?? "default", {
          node: { ...callable, params: parameters } as Callable,
          code,
          isConstructor,
        });
    };
    if (/Function|Method$/.test(node.type) && "params" in node && !node.type.startsWith("TS"))
      this.all.push({ node, code, isConstructor: false });
    if (node.type === "ClassDeclaration" || node.type === "ClassExpression") {
      for (const member of node.body.body)
        if ("kind" in member && member.kind === "constructor") add(nameOf(node.id), member, true);
    } else if (/^TS(?:Declare|MethodSignature)/.test(node.type))
      add(nameOf("id" in node ? node.id : node), node);
  }
}

/** A method of an object literal often leaves its parameters' types to the interface that it meets. */
function typedFormOf(own: Declared, namesakes: readonly Declared[]): Declared {
  const isBare = (own.node.params as Node[]).some(
    (each) => each.type === "Identifier" && !each.typeAnnotation,
  );
  const declared = namesakes.find(({ node }) => (node as Node).type === "TSMethodSignature");
  return isBare && declared ? declared : own;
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
