import type { CallExpression, Class, ImportDeclaration, Node, ObjectExpression } from "@babel/types";
import { assignmentsIn, declarationsIn, keyOf, pathOf, type Assignment } from "./names";
import { parametersOf } from "./parameters";
import { memberOf, shape, withMembers, type Members, type Shape } from "./shape";

const DATA = /Literal$|^(?:Array|Unary|Binary)Expression$/;

/** Works out the shapes of a module's values without running it. */
export class ShapeReader {
  private readonly known = new Map<string, Shape>();

  constructor(
    private readonly declarations: ReadonlyMap<string, Node>,
    private readonly assignments: readonly Assignment[],
    private readonly imported: (specifier: string) => Shape,
  ) {}

  shapeOfName(name: string): Shape {
    const known = this.known.get(name);
    if (known !== undefined) return known;
    // A value that refers to itself finds this, and goes no deeper.
    this.known.set(name, shape("data"));
    const found = this.assignedAt([name], this.declared(name));
    this.known.set(name, found);
    return found;
  }

  shapeOf(node: Node): Shape {
    switch (node.type) {
      case "Identifier":
        return this.shapeOfName(node.name);
      case "ParenthesizedExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        return this.shapeOf(node.expression);
      case "AssignmentExpression":
        return this.shapeOf(node.right);
      case "MemberExpression":
        return this.shapeOfMember(node.object, keyOf(node));
      case "ObjectMethod":
      case "ClassMethod":
        return node.kind === "method"
          ? shape("function", { parameters: parametersOf(node.params) })
          : shape("data");
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return shape("function", { parameters: parametersOf(node.params) });
      case "ObjectProperty":
      case "ClassProperty":
        return node.value ? this.shapeOf(node.value) : shape("data");
      case "ClassDeclaration":
      case "ClassExpression":
        return "declare" in node && node.declare ? shape("type") : this.shapeOfClass(node);
      case "ObjectExpression":
        return shape("data", { members: this.fieldsOf(node) });
      case "NewExpression":
        return shape("data", { members: this.shapeOf(node.callee).methods });
      case "CallExpression":
        return this.resultOf(node);
      default:
        // Enums and namespaces count as types: they may be gone at run time.
        if (node.type.startsWith("TS")) return shape("type");
        return shape(DATA.test(node.type) ? "data" : "unknown");
    }
  }

  private declared(name: string): Shape | undefined {
    const node = this.declarations.get(name);
    if (node?.type === "ImportDeclaration") return this.importedAs(name, node);
    if (node?.type !== "VariableDeclarator") return node && this.shapeOf(node);
    if (!node.init) return undefined;
    return node.id.type === "Identifier" ? this.shapeOf(node.init) : this.shapeOfMember(node.init, name);
  }

  /** Adds what assignments such as `Shop.prototype.update = …` put below a path. */
  private assignedAt(path: readonly string[], declared?: Shape): Shape {
    const within = this.assignments.filter(({ target }) => path.every((part, at) => target[at] === part));
    const whole = within.findLast(({ target }) => target.length === path.length);
    const names = new Set(within.flatMap(({ target }) => target[path.length] ?? []));
    const owner =
      declared ?? (whole ? this.shapeOf(whole.value) : shape(names.size > 0 ? "data" : "unknown"));
    return withMembers(owner, new Map(Array.from(names, (name) => [name, this.assignedAt([...path, name])])));
  }

  private shapeOfMember(owner: Node, name: string | undefined): Shape {
    return name === undefined ? shape("unknown") : memberOf(this.shapeOf(owner), name);
  }

  private importedAs(name: string, { source, specifiers, importKind }: ImportDeclaration): Shape {
    if (importKind === "type") return shape("type");
    const module = this.imported(source.value);
    const specifier = specifiers.find(({ local }) => local.name === name);
    if (specifier?.type === "ImportNamespaceSpecifier") return module;
    if (specifier?.type !== "ImportSpecifier") return memberOf(module, "default");
    const { imported } = specifier;
    return memberOf(module, imported.type === "Identifier" ? imported.name : imported.value);
  }

  private shapeOfClass(node: Class): Shape {
    const parent = node.superClass ? this.shapeOf(node.superClass) : shape("class");
    const constructor = node.body.body.find(
      (each) => each.type === "ClassMethod" && each.kind === "constructor",
    );
    const visible = node.body.body.filter((each) => each !== constructor && isPublic(each));
    const isStatic = (member: Node): boolean => "static" in member && member.static === true;
    const isAbstract = "abstract" in node && node.abstract;
    return shape(isAbstract || (constructor && !isPublic(constructor)) ? "data" : "class", {
      parameters: constructor?.type === "ClassMethod" ? parametersOf(constructor.params) : parent.parameters,
      members: this.byName(visible.filter(isStatic)),
      methods: new Map([...parent.methods, ...this.byName(visible.filter((each) => !isStatic(each)))]),
    });
  }

  private fieldsOf({ properties }: ObjectExpression): Members {
    return new Map(
      properties.flatMap((each) => [
        ...(each.type === "SpreadElement" ? this.shapeOf(each.argument).members : this.byName([each])),
      ]),
    );
  }

  private byName(members: readonly Node[]): Members {
    return new Map(
      members.flatMap((member) => {
        const name = keyOf(member);
        return name === undefined ? [] : [[name, this.shapeOf(member)]];
      }),
    );
  }

  private resultOf({ callee, arguments: [first] }: CallExpression): Shape {
    const name = pathOf(callee)?.join(".");
    if (name === "require" && first?.type === "StringLiteral") return this.imported(first.value);
    if (name === "Object.freeze" && first) return this.shapeOf(first);
    // The module pattern: a function that is called at once, and returns what is public.
    const wrapper = callee.type === "ParenthesizedExpression" ? callee.expression : callee;
    if (!("params" in wrapper && "body" in wrapper) || wrapper.body.type !== "BlockStatement")
      return shape("unknown");
    const { body } = wrapper.body;
    const returned = body.findLast((each) => each.type === "ReturnStatement")?.argument;
    const inner = new ShapeReader(new Map(declarationsIn(body)), assignmentsIn(wrapper), this.imported);
    return returned ? inner.shapeOf(returned) : shape("unknown");
  }
}

function isPublic(member: Node): boolean {
  return !("accessibility" in member) || (member.accessibility ?? "public") === "public";
}
