// Turns TypeScript's types into shapes.
import ts from "typescript";
import { lazy } from "../../core/lazy";
import { scalar, type Scalar } from "../../core/script/script";
import { ANY, resolved, type Shape, type Slot } from "./shapes";

const { TypeFlags, SymbolFlags, ModifierFlags } = ts;

const SPY: Shape = { kind: "spy" };
const BOOLEAN: Shape = { kind: "boolean" };
const NULLISH = TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void;
const PRIMITIVES: [ts.TypeFlags, Shape][] = [
  [TypeFlags.StringLike, { kind: "string" }],
  [TypeFlags.NumberLike, { kind: "number" }],
  [TypeFlags.BooleanLike, BOOLEAN],
  [TypeFlags.BigIntLike, { kind: "bigint" }],
  [TypeFlags.Null, constant(null)],
  [TypeFlags.VoidLike, constant(undefined)],
];
const BUILT_IN = /^(?:Date|RegExp|Buffer|Uint8Array|Error|URL)$/;
const CONTAINER = /^(?:(?:Readonly)?(?:Map|Set)|Promise(?:Like)?)$/;
const LIST = /^(?:(?:Readonly)?Array|Iterable|ArrayLike)$/;
const WRAPPERS = new Map<string, Shape>([
  ["Object", ANY],
  ["Function", { kind: "function", of: ANY }],
  ["String", { kind: "string" }],
  ["Number", { kind: "number" }],
  ["Boolean", BOOLEAN],
]);

export class TypeShapes {
  private readonly checker: ts.TypeChecker;
  private readonly known = new Map<ts.Type, Shape>();
  private readonly importedNames = lazy(() => {
    const imports = this.program
      .getSourceFiles()
      .filter((file) => this.isOwn(file))
      .flatMap((file) =>
        file.statements.filter((each) => ts.isImportDeclaration(each) || ts.isImportEqualsDeclaration(each)),
      );
    return new Set(imports.flatMap((each) => each.getText().match(/[\w$]+/g) ?? []));
  });

  constructor(private readonly program: ts.Program) {
    this.checker = program.getTypeChecker();
  }

  /** A parameter's or a field's type. One that may be left out needs no `undefined` among its options. */
  ofSlot(symbol: ts.Symbol, isOptional: boolean): Shape {
    const type = this.checker.getTypeOfSymbol(symbol);
    const [declaration] = symbol.declarations ?? [];
    const written = declaration && writtenTypeOf(declaration);
    const shape = type.flags & TypeFlags.Any && written ? this.ofWritten(written) : this.of(type);
    return isOptional && shape.kind === "either"
      ? either(shape.options.filter((each) => !isUndefined(each)))
      : shape;
  }

  of(type: ts.Type): Shape {
    const shape = this.known.get(type) ?? this.convert(type);
    this.known.set(type, shape);
    return shape;
  }

  /** The checker takes a union for `any` if it cannot resolve one of its options. */
  private ofWritten(node: ts.TypeNode): Shape {
    if (ts.isUnionTypeNode(node)) return either(node.types.map((each) => this.ofWritten(each)));
    const type = this.checker.getTypeFromTypeNode(node);
    return ts.isImportTypeNode(node) && type.flags & TypeFlags.Any ? SPY : this.of(type);
  }

  private convert(type: ts.Type): Shape {
    if (type.flags & TypeFlags.Any) return type.aliasSymbol ? this.unresolved(type) : ANY;
    if (type.isUnion()) return this.union(type.types);
    if (type.isLiteral()) return literal(type);
    if (type.flags & TypeFlags.BooleanLiteral) return constant(this.checker.typeToString(type) === "true");
    if (type.flags & TypeFlags.TemplateLiteral)
      return { kind: "string", samples: [scalar(sampleOf(type as ts.TemplateLiteralType))] };
    const primitive = PRIMITIVES.find(([flags]) => type.flags & flags);
    if (primitive) return primitive[1];
    if (type.flags & TypeFlags.NonPrimitive) return { kind: "dictionary", of: ANY };
    if (type.flags & TypeFlags.Instantiable) {
      const constraint = this.checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.of(constraint) : ANY;
    }
    if (type.isIntersection()) {
      // A brand, such as `string & { __brand: "Id" }`, is gone when the code runs.
      const branded = type.types.find(
        (part) => PRIMITIVES.some(([flags]) => part.flags & flags) || this.builtIn(part),
      );
      if (branded) return this.of(branded);
    } else if (!(type.flags & TypeFlags.Object)) return ANY;
    return {
      kind: "named",
      resolve: lazy(() => unlessBroken(() => this.builtIn(type) ?? this.object(type)) ?? ANY),
    };
  }

  private unresolved(type: ts.Type): Shape {
    const name = type.aliasSymbol?.name ?? "";
    if (name === "Buffer" || name === "URL") return { kind: "instance", name, of: [] };
    const [first = ""] = this.checker.typeToString(type).split(/[.<]/);
    return this.importedNames().has(first) ? SPY : ANY;
  }

  private union(all: readonly ts.Type[]): Shape {
    const types = all.filter(({ flags }) => !(flags & TypeFlags.ESSymbolLike));
    const isBoolean = types.filter(({ flags }) => flags & TypeFlags.BooleanLiteral).length === 2;
    const options = types
      .toSorted((a, b) => Math.sign(a.flags & NULLISH) - Math.sign(b.flags & NULLISH))
      .map((each) => (isBoolean && each.flags & TypeFlags.BooleanLiteral ? BOOLEAN : this.of(each)));
    return either([...new Set(options)]);
  }

  private builtIn(type: ts.Type): Shape | undefined {
    if (this.checker.isTupleType(type)) {
      const { fixedLength } = (type as ts.TupleTypeReference).target;
      return { kind: "tuple", items: this.argumentsOf(type).slice(0, fixedLength) };
    }
    const { name = "", declarations = [] } = type.getSymbol() ?? {};
    if (declarations.every((each) => this.isOwn(each.getSourceFile()))) return undefined;
    if (BUILT_IN.test(name)) return { kind: "instance", name, of: [] };
    if (!declarations.some((each) => this.program.isSourceFileDefaultLibrary(each.getSourceFile())))
      return undefined;
    if (LIST.test(name)) return { kind: "list", of: this.argumentsOf(type)[0] ?? ANY };
    if (CONTAINER.test(name))
      return { kind: "instance", name: name.replace(/^Readonly|Like$/, ""), of: this.argumentsOf(type) };
    return name.endsWith("Error") ? { kind: "instance", name: "Error", of: [] } : WRAPPERS.get(name);
  }

  private object(type: ts.Type): Shape {
    const { checker } = this;
    const [call] = [...type.getCallSignatures(), ...type.getConstructSignatures()];
    if (call) return { kind: "function", of: this.of(call.getReturnType()) };
    const properties = checker.getPropertiesOfType(type);
    const symbol = type.getSymbol();
    const declaration = symbol?.declarations?.find(ts.isClassLike);
    if (symbol && declaration) {
      const isAbstract = ts.getCombinedModifierFlags(declaration) & ModifierFlags.Abstract;
      if (isAbstract || !this.isOwn(declaration.getSourceFile())) return SPY;
      const constructors = checker.getTypeOfSymbol(symbol).getConstructSignatures();
      const hasBehaviour = (each: ts.Symbol): boolean =>
        (each.flags & (SymbolFlags.Method | SymbolFlags.Accessor)) !== 0 || this.isCallable(each);
      if (properties.some(hasBehaviour) || constructors.some(({ parameters }) => parameters.length > 0))
        return { kind: "instance", name: declaration.name?.text ?? symbol.name, of: this.argumentsOf(type) };
    }
    const required = properties.filter(({ flags }) => !(flags & SymbolFlags.Optional));
    // Functions beside data are callbacks among options. On their own they are methods.
    if (required.some(isMethod) || (required.length > 0 && properties.every((each) => this.isCallable(each))))
      return SPY;
    const [index] = checker.getIndexInfosOfType(type);
    if (properties.length === 0) return { kind: "dictionary", of: index ? this.of(index.type) : ANY };
    const fields = properties.filter(isPublic).map((each): Slot => {
      const isOptional = !required.includes(each);
      return { name: each.name, shape: this.ofSlot(each, isOptional), isOptional };
    });
    return { kind: "record", fields };
  }

  private argumentsOf(type: ts.Type): Shape[] {
    if (!((type as ts.ObjectType).objectFlags & ts.ObjectFlags.Reference)) return [];
    const reference = type as ts.TypeReference;
    const count = reference.target.typeParameters?.length ?? 0;
    return this.checker
      .getTypeArguments(reference)
      .slice(0, count)
      .map((each) => this.of(each));
  }

  private isCallable(property: ts.Symbol): boolean {
    return this.checker.getTypeOfSymbol(property).getNonNullableType().getCallSignatures().length > 0;
  }

  private isOwn(file: ts.SourceFile): boolean {
    return (
      !this.program.isSourceFileDefaultLibrary(file) && !this.program.isSourceFileFromExternalLibrary(file)
    );
  }
}

/** Types only guide a search, so it goes on without them where the checker fails on broken code. */
export function unlessBroken<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function writtenTypeOf(node: ts.Declaration): ts.TypeNode | undefined {
  if (!ts.isParameter(node) && !ts.isPropertySignature(node) && !ts.isPropertyDeclaration(node))
    return undefined;
  return node.type ?? ts.getJSDocType(node);
}

/** The same object or none, or a promise of that. A test of a number, a text or a flag is about its value. */
export function orNull(given: Shape): Shape {
  const shape = resolved(given);
  if (shape.kind === "instance" && shape.name === "Promise") return { ...shape, of: shape.of.map(orNull) };
  return /^(?:instance|record|list|dictionary)$/.test(shape.kind) ? either([shape, constant(null)]) : shape;
}

function constant(value: Scalar): Shape {
  return { kind: "constant", value: scalar(value) };
}

function either(options: readonly Shape[]): Shape {
  return options.length > 1 ? { kind: "either", options } : (options[0] ?? ANY);
}

function isUndefined(shape: Shape): boolean {
  return shape.kind === "constant" && shape.value.kind === "scalar" && shape.value.value === undefined;
}

function literal(type: ts.LiteralType): Shape {
  const { value } = type;
  const plain =
    typeof value === "object" ? BigInt(`${value.negative ? "-" : ""}${value.base10Value}`) : value;
  const declaration = type.getSymbol()?.valueDeclaration;
  return declaration && ts.isEnumMember(declaration)
    ? { kind: "constant", value: scalar(plain), member: [declaration.parent.name.text, type.symbol.name] }
    : constant(plain);
}

function sampleOf({ texts, types }: ts.TemplateLiteralType): string {
  const fillings = types.map(({ flags }) =>
    flags & (TypeFlags.NumberLike | TypeFlags.BigIntLike) ? "1" : "a",
  );
  return texts.map((text, index) => text + (fillings[index] ?? "")).join("");
}

function isMethod({ declarations = [] }: ts.Symbol): boolean {
  return declarations.some((each) => ts.isMethodSignature(each) || ts.isMethodDeclaration(each));
}

/** The checker spells a key that is a symbol as `__@name`. */
function isPublic({ name, valueDeclaration }: ts.Symbol): boolean {
  const modifiers = valueDeclaration ? ts.getCombinedModifierFlags(valueDeclaration) : 0;
  return !/^(?:#|__@)/.test(name) && !(modifiers & ModifierFlags.NonPublicAccessibilityModifier);
}
