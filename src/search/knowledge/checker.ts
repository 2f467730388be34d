// Asks TypeScript about the nodes that Babel found. Importing this file loads TypeScript, which is slow.
import type { Node } from "@babel/types";
import ts from "typescript";
import type { Code } from "../../core/code/syntax";
import { isTypeScript } from "../../run/loader/files";
import { isTestedForAbsence } from "./checker-absence";
import { declaresNulls, programOf } from "./checker-program";
import { orNull, TypeShapes, unlessBroken, writtenTypeOf } from "./checker-shapes";
import { ANY, resolved, type Shape, type Slot } from "./shapes";

export function checkerOf(files: readonly Code[]): Checker | undefined {
  return unlessBroken(() => new Checker(files));
}

class Checker {
  private readonly program: ts.Program;
  private readonly checker: ts.TypeChecker;
  private readonly shapes: TypeShapes;
  private readonly nodesByFile = new Map<string, ts.Node[]>();

  constructor(private readonly files: readonly Code[]) {
    this.program = programOf(files);
    this.checker = this.program.getTypeChecker();
    this.shapes = new TypeShapes(this.program);
  }

  /** Babel and TypeScript agree on where a node ends, but not always on where a decorated one starts. */
  parameterOf(code: Code, { end }: Node): Slot | undefined {
    return unlessBroken(() => {
      const node = this.nodesIn(code)
        .filter(ts.isParameter)
        .find((each) => each.end === end);
      if (!node) return undefined;
      const { parameters = [] } = this.checker.getSignatureFromDeclaration(node.parent) ?? {};
      const symbol = parameters.find(({ valueDeclaration }) => valueDeclaration === node);
      if (!symbol) return undefined;
      // A method of an object literal gets its parameters' types only once the checker has looked at it.
      this.checker.getTypeAtLocation(node.parent);
      const slot = this.slotOf(symbol);
      const isGuessed = node.initializer !== undefined && !writtenTypeOf(node);
      // A default tells little in JavaScript, and `null` tells nothing anywhere.
      const isVague = isGuessed && (!isTypeScript(code.file) || slot.shape.kind === "constant");
      return isVague ? { ...slot, shape: ANY } : slot;
    });
  }

  /** The parameters of a class's constructor, which may be an ancestor's. */
  constructorOf(code: Code, { end }: Node): Slot[] | undefined {
    return unlessBroken(() => {
      const node = this.nodesIn(code)
        .filter(ts.isClassLike)
        .find((each) => each.end === end);
      const symbol = node && this.checker.getTypeAtLocation(node).getSymbol();
      const [signature] = symbol ? this.checker.getTypeOfSymbol(symbol).getConstructSignatures() : [];
      return signature?.parameters.map((each) => this.slotOf(each));
    });
  }

  /** The type of the first call to this name whose type is known. Calls on something named `owner` come first. */
  resultOf(callee: string, owner?: string): Shape | undefined {
    const calls = this.files
      .filter(({ file, source }) => isTypeScript(file) && source.includes(callee))
      .flatMap((code) => this.nodesIn(code).filter(ts.isCallExpression))
      .filter((call) => nameIn(call.expression) === callee)
      .sort((a, b) => Number(ownerOf(b) === owner) - Number(ownerOf(a) === owner));
    for (const call of calls) {
      const shape = unlessBroken(() =>
        this.isBuiltIn(call) ? ANY : resolved(this.shapes.of(this.checker.getTypeAtLocation(call))),
      );
      if (shape && shape.kind !== "any")
        return calls.some((each) => ownerOf(each) === ownerOf(call) && this.mayBeAbsent(each))
          ? orNull(shape)
          : shape;
    }
    return undefined;
  }

  private mayBeAbsent(call: ts.CallExpression): boolean {
    const file = call.getSourceFile().fileName;
    return isTestedForAbsence(call, this.checker, this.nodesIn({ file })) && !declaresNulls(file);
  }

  /** An array's `find` says nothing of a repository's. */
  private isBuiltIn(call: ts.CallExpression): boolean {
    const file = this.checker.getResolvedSignature(call)?.declaration?.getSourceFile();
    return file !== undefined && this.program.isSourceFileDefaultLibrary(file);
  }

  private slotOf(symbol: ts.Symbol): Slot {
    const node = symbol.declarations?.find(ts.isParameter);
    const isRest = node?.dotDotDotToken !== undefined;
    const isOptional = isRest || (node !== undefined && this.checker.isOptionalParameter(node));
    const name = node && ts.isObjectBindingPattern(node.name) ? "options" : symbol.name;
    const shape = this.shapes.ofSlot(symbol, isOptional);
    if (!isRest) return { name, shape, isOptional };
    const all = resolved(shape);
    return { name, shape: all.kind === "list" ? all.of : ANY, isOptional, isRest };
  }

  private nodesIn({ file }: Pick<Code, "file">): ts.Node[] {
    const known = this.nodesByFile.get(file);
    if (known) return known;
    const nodes: ts.Node[] = [];
    const visit = (node: ts.Node): void => {
      nodes.push(node);
      node.forEachChild(visit);
    };
    this.program.getSourceFile(file)?.forEachChild(visit);
    this.nodesByFile.set(file, nodes);
    return nodes;
  }
}

function ownerOf({ expression }: ts.CallExpression): string | undefined {
  return ts.isPropertyAccessExpression(expression) ? nameIn(expression.expression) : undefined;
}

function nameIn(expression: ts.Expression): string | undefined {
  const name = ts.isPropertyAccessExpression(expression) ? expression.name : expression;
  return ts.isMemberName(name) ? name.text : undefined;
}
