import type { CallExpression, Class, ImportDeclaration, Node, ObjectExpression } from "@babel/types";
import { assignmentsIn, declarationsIn, keyOf, pathOf, type Assignment } from "./names";
import { parametersOf } from "./parameters";
import { memberOf, outline, withMembers, type Members, type Outline } from "./module-outline";

const DATA = /Literal$|^(?:Array|Unary|Binary)Expression$/;

/** Works out the outlines of a module's values without running it. */
export class OutlineReader {
  private readonly known = new Map<string, Outline>();

  constructor(
    private readonly declarations: ReadonlyMap<string, Node>,
    private readonly assignments: readonly Assignment[],
    private readonly imported: (specifier: string) => Outline,
  ) {}

  outlineOfName(name: string): Outline {
    const known = this.known.get(name);
    if (known !== undefined) return known;
    // A value that refers to itself finds this, and goes no deeper.
    this.known.set(name, outline("data"));
    const found = this.assignedAt([name], this.declared(name));
    this.known.set(name, found);
    return found;
  }

  outlineOf(node: Node): Outline {
    switch (node.type) {
      case "Identifier":
        return this.outlineOfName(node.name);
      case "ParenthesizedExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
        return this.outlineOf(node.expression);
      case "AssignmentExpression":
        return this.outlineOf(node.right);
      case "MemberExpression":
        return this.outlineOfMember(node.object, keyOf(node));
      case "ObjectMethod":
      case "ClassMethod":
        return node.kind === "method"
          ? outline("function", { parameters: parametersOf(node.params) })
          : outline("data");
      case "FunctionDeclaration":
      case "FunctionExpression":
      case "ArrowFunctionExpression":
        return outline("function", { parameters: parametersOf(node.params) });
      case "ObjectProperty":
      case "ClassProperty":
        return node.value ? this.outlineOf(node.value) : outline("data");
      case "ClassDeclaration":
      case "ClassExpression":
        return "declare" in node && node.declare ? outline("type") : this.outlineOfClass(node);
      case "ObjectExpression":
        return outline("data", { members: this.fieldsOf(node) });
      case "NewExpression":
        return outline("data", { members: this.outlineOf(node.callee).methods });
      case "CallExpression":
        return this.resultOf(node);
      default:
        // Enums and namespaces count as types: they may be gone at run time.
        if (node.type.startsWith("TS")) return outline("type");
        return outline(DATA.test(node.type) ? "data" : "unknown");
    }
  }

  private declared(name: string): Outline | undefined {
    const node = this.declarations.get(name);
    if (node?.type === "ImportDeclaration") return this.importedAs(name, node);
    if (node?.type !== "VariableDeclarator") return node && this.outlineOf(node);
    if (!node.init) return undefined;
    return node.id.type === "Identifier" ? this.outlineOf(node.init) : this.outlineOfMember(node.init, name);
  }

  /** Adds what assignments such as `Shop.prototype.update = …` put below a path. */
  private assignedAt(path: readonly string[], declared?: Outline): Outline {
    const within = this.assignments.filter(({ target }) => path.every((part, at) => target[at] === part));
    const whole = within.findLast(({ target }) => target.length === path.length);
    const names = new Set(within.flatMap(({ target }) => target[path.length] ?? []));
    const owner =
      declared ?? (whole ? this.outlineOf(whole.value) : outline(names.size > 0 ? "data" : "unknown"));
    return withMembers(owner, new Map(Array.from(names, (name) => [name, this.assignedAt([...path, name])])));
  }

  private outlineOfMember(owner: Node, name: string | undefined): Outline {
    return name === undefined ? outline("unknown") : memberOf(this.outlineOf(owner), name);
  }

  private importedAs(name: string, { source, specifiers, importKind }: ImportDeclaration): Outline {
    if (importKind === "type") return outline("type");
    const module = this.imported(source.value);
    const specifier = specifiers.find(({ local }) => local.name === name);
    if (specifier?.type === "ImportNamespaceSpecifier") return module;
    if (specifier?.type !== "ImportSpecifier") return memberOf(module, "default");
    const { imported } = specifier;
    return memberOf(module, imported.type === "Identifier" ? imported.name : imported.value);
  }

  private outlineOfClass(node: Class): Outline {
    const parent = node.superClass ? this.outlineOf(node.superClass) : outline("class");
    const constructor = node.body.body.find(
      (each) => each.type === "ClassMethod" && each.kind === "constructor",
    );
    const visible = node.body.body.filter((each) => each !== constructor && isPublic(each));
    const isStatic = (member: Node): boolean => "static" in member && member.static === true;
    const isAbstract = "abstract" in node && node.abstract;
    return outline(isAbstract || (constructor && !isPublic(constructor)) ? "data" : "class", {
      parameters: constructor?.type === "ClassMethod" ? parametersOf(constructor.params) : parent.parameters,
      members: this.byName(visible.filter(isStatic)),
      methods: new Map([...parent.methods, ...this.byName(visible.filter((each) => !isStatic(each)))]),
    });
  }

  private fieldsOf({ properties }: ObjectExpression): Members {
    return new Map(
      properties.flatMap((each) => [
        ...(each.type === "SpreadElement" ? this.outlineOf(each.argument).members : this.byName([each])),
      ]),
    );
  }

  private byName(members: readonly Node[]): Members {
    return new Map(
      members.flatMap((member) => {
        const name = keyOf(member);
        return name === undefined ? [] : [[name, this.outlineOf(member)]];
      }),
    );
  }

  private resultOf({ callee, arguments: [first] }: CallExpression): Outline {
    const name = pathOf(callee)?.join(".");
    if (name === "require" && first?.type === "StringLiteral") return this.imported(first.value);
    if (name === "Object.freeze" && first) return this.outlineOf(first);
    // The module pattern: a function that is called at once, and returns what is public.
    const wrapper = callee.type === "ParenthesizedExpression" ? callee.expression : callee;
    if (!("params" in wrapper && "body" in wrapper) || wrapper.body.type !== "BlockStatement")
      return outline("unknown");
    const { body } = wrapper.body;
    const returned = body.findLast((each) => each.type === "ReturnStatement")?.argument;
    const inner = new OutlineReader(new Map(declarationsIn(body)), assignmentsIn(wrapper), this.imported);
    return returned ? inner.outlineOf(returned) : outline("unknown");
  }
}

function isPublic(member: Node): boolean {
  return !("accessibility" in member) || (member.accessibility ?? "public") === "public";
}
