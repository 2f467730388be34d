// Reads code once, and notes what is asked of each value and where the value goes.
import type * as Babel from "@babel/types";
import type { Node } from "@babel/types";
import { isNode, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { Demand } from "./demands";
import { readCall } from "./flow-call-sites";
import type { Signature } from "./flow-calls";
import { Constants } from "./flow-constants";
import { assign, readMember, readObject } from "./flow-fields";
import { noteComparison, readChoice, readOperation } from "./flow-operators";
import type { Class, Maybe, Reading } from "./flow-reading";
import { isFunction, Scope, type FunctionNode } from "./flow-scopes";
import { nameOf } from "./nodes";

export class FlowReader implements Reading {
  readonly parameters = new Map<Node, Demand>();
  readonly results = new Map<string, Demand[]>();
  readonly classes = new Map<string, Class>();
  readonly signatures = new Map<Node, Signature>();
  readonly functions = new Map<string, Node[]>();
  readonly constants = new Constants(() => this.scope);
  readonly links: (() => void)[] = [];
  scope = new Scope();

  constructor(files: readonly Code[]) {
    const scopes = files.map(({ program }) => [program, new Scope().hoist(program.body)] as const);
    for (const [name, { value }] of scopes.flatMap(([, scope]) => [...scope.bindings]))
      if (value) addToGroup(this.constants.topLevel, name, value);
    for (const [program, scope] of scopes) {
      this.scope = scope;
      try {
        for (const statement of program.body) this.read(statement);
      } catch (error) {
        // Generated code can nest deeper than the stack. What was read until then still holds.
        if (!(error instanceof RangeError)) throw error;
      }
    }
    for (const link of this.links) link();
  }

  lineOf(name: string | undefined): Class[] {
    const line = new Set<Class>();
    for (let it = this.classes.get(name ?? ""); it && !line.has(it); it = this.classes.get(it.parent ?? ""))
      line.add(it);
    return [...line];
  }

  read(node: Maybe, name?: string): Demand {
    const result = new Demand();
    if (!node) return result;
    if (isFunction(node)) return this.readFunction(node, name ?? nameOf("id" in node ? node.id : node));
    switch (node.type) {
      case "Identifier":
        return this.scope.find(node.name)?.demand ?? result;
      case "ThisExpression":
        return this.scope.self;
      case "NumericLiteral":
      case "StringLiteral":
        result.gives = node.type === "NumericLiteral" ? "number" : "string";
        break;
      case "TemplateLiteral":
        for (const each of node.expressions) this.read(each).use("likely string");
        result.gives = "string";
        break;
      case "ParenthesizedExpression":
      case "TSAsExpression":
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
        return this.read(node.expression, name);
      case "MemberExpression":
      case "OptionalMemberExpression":
        return readMember(this, node, this.read(node.object));
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression":
        return readCall(this, node);
      case "AwaitExpression":
        return this.read(node.argument).part("awaited");
      case "UpdateExpression":
        this.read(node.argument).use("number");
        result.gives = "number";
        break;
      case "UnaryExpression": {
        const value = this.read(node.argument);
        if (node.operator === "!") value.use("condition");
        if (node.operator === "typeof") value.use("tested");
        if (!/^[-+~]$/.test(node.operator)) break;
        value.use(node.operator === "+" ? "likely number" : "number");
        result.gives = "number";
        break;
      }
      case "BinaryExpression":
        return readOperation(this, node.operator, node.left, node.right);
      case "LogicalExpression":
        return readChoice(this, node.operator, node.left, node.right);
      case "ConditionalExpression":
        this.read(node.test).use("condition");
        for (const each of [node.consequent, node.alternate]) this.read(each).flowTo(result);
        break;
      case "AssignmentExpression":
        return this.assignment(node);
      case "ExpressionStatement":
        if (node.expression.type === "AssignmentExpression") return this.assignment(node.expression, true);
        return this.read(node.expression);
      case "VariableDeclarator": {
        const value = this.read(node.init, nameOf(node.id));
        if (node.id.type === "Identifier") this.read(node.id).gives = value.gives;
        assign(this, node.id, value);
        break;
      }
      case "ArrayExpression":
        for (const [at, each] of node.elements.entries()) {
          const item = this.read(each).flowTo(result.into("element"));
          if (each?.type !== "SpreadElement") item.flowTo(result.into(`#${at}`));
        }
        break;
      case "SpreadElement":
        return this.read(node.argument).use("iterated").part("element");
      case "ObjectExpression":
        return readObject(this, node);
      case "ClassDeclaration":
      case "ClassExpression":
        this.readClass(node, node.id?.name ?? name ?? "default");
        break;
      case "ReturnStatement":
        this.read(node.argument).flowTo(this.scope.functionScope().routine?.returned ?? result);
        break;
      case "BlockStatement":
        this.inScope(new Scope(this.scope).hoist(node.body), () => this.children(node));
        break;
      case "ForStatement":
        this.inScope(new Scope(this.scope).hoist(node.init ? [node.init] : []), () => this.children(node));
        break;
      case "CatchClause":
        this.inScope(new Scope(this.scope), () => {
          this.scope.declare(node.param);
          this.read(node.body);
        });
        break;
      case "ForOfStatement":
      case "ForInStatement":
        this.loop(node);
        break;
      case "SwitchStatement": {
        const value = this.read(node.discriminant);
        this.inScope(new Scope(this.scope).hoist(node.cases.flatMap((each) => each.consequent)), () => {
          for (const { test, consequent } of node.cases) {
            noteComparison(this, node.discriminant, value, test);
            for (const each of [test, ...consequent]) this.read(each);
          }
        });
        break;
      }
      default:
        this.children(node);
    }
    return result;
  }

  private children(node: Node): void {
    for (const key of Object.keys(node)) {
      const value: unknown = Reflect.get(node, key);
      if (Array.isArray(value)) for (const each of value) this.read(isNode(each) ? each : undefined);
      else if (isNode(value) && key === "test") this.read(value).use("condition");
      else if (isNode(value)) this.read(value);
    }
  }

  private inScope(scope: Scope, read: () => void): void {
    const outer = this.scope;
    this.scope = scope;
    read();
    this.scope = outer;
  }

  private loop(node: Babel.ForOfStatement | Babel.ForInStatement): void {
    const whole = this.read(node.right);
    const item = node.type === "ForOfStatement" ? whole.use("iterated").part("element") : new Demand();
    if (node.type === "ForInStatement") whole.use("dictionary");
    this.inScope(new Scope(this.scope).hoist([node.left]), () => {
      assign(
        this,
        node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left,
        item,
      );
      this.read(node.body);
    });
  }

  private classNamed(name: string): Class {
    const known = this.classes.get(name) ?? { self: new Demand(), methods: new Map<string, Node>() };
    this.classes.set(name, known);
    return known;
  }

  private readClass(node: Babel.Class, name: string): void {
    const it = this.classNamed(name);
    it.parent = nameOf(node.superClass);
    this.links.push(() => it.self.flowTo(this.classes.get(it.parent ?? "")?.self ?? new Demand()));
    this.inScope(new Scope(this.scope, undefined, it.self, name), () => {
      for (const member of node.body.body) {
        const value = "value" in member ? member.value : member;
        if (isFunction(value)) this.readFunction(value, nameOf(member), name);
        else this.read(value);
      }
    });
  }

  private readFunction(node: FunctionNode, name?: string, className?: string): Demand {
    const isConstructor = className === undefined && /^[A-Z]/.test(name ?? "");
    const owner = isConstructor ? name : className;
    const it = owner === undefined ? undefined : this.classNamed(owner);
    it?.methods.set(isConstructor ? "constructor" : (name ?? ""), node);
    if (name) addToGroup(this.functions, name, node);

    const [value, result, returned] = [new Demand(), new Demand(), new Demand()];
    returned.flowTo(result.flowTo(value.into("result")));
    if (node.async) returned.flowTo(result.into("awaited"));
    const scope = new Scope(this.scope, { node, returned }, it?.self, owner);
    this.inScope(scope, () => {
      for (const each of node.params) scope.declare(each);
      const parameters = node.params.map((each) => {
        const [demand, whole] = [new Demand(), new Demand()];
        this.parameters.set(each, demand);
        demand.flowTo(each.type === "RestElement" ? whole.into("element") : whole);
        assign(this, each.type === "RestElement" ? each.argument : each, whole);
        return demand;
      });
      this.signatures.set(node, { parameters, result, hasRest: node.params.at(-1)?.type === "RestElement" });
      if (node.body.type === "BlockStatement") {
        scope.hoist(node.body.body);
        this.children(node.body);
      } else this.read(node.body).flowTo(returned);
    });
    return value;
  }

  private assignment({ left, right, operator }: Babel.AssignmentExpression, isStatement = false): Demand {
    if (/^(?:\|\||&&|\?\?)=$/.test(operator))
      return readChoice(this, operator.slice(0, -1), left, right).flowTo(this.read(left));
    if (operator !== "=") return readOperation(this, operator.slice(0, -1), left, right);
    const holder = left.type === "MemberExpression" ? left.object : undefined;
    if (isFunction(right) && holder?.type === "MemberExpression" && nameOf(holder) === "prototype")
      return this.readFunction(right, nameOf(left), nameOf(holder.object));
    if (isFunction(right) && holder?.type === "ThisExpression")
      return this.readFunction(right, nameOf(left), this.scope.owner);
    const value = this.read(right, nameOf("id" in right ? right.id : undefined) ?? nameOf(left));
    if (left.type === "Identifier") {
      const own = isStatement ? this.scope.bindings.get(left.name) : undefined;
      const old = this.read(left);
      // After `text = text.split(",")`, what is asked of `text` is not asked of the argument.
      if (/^(?:Call|New|Array)Expression$/.test(right.type)) {
        if (own && this.statementsHere().some((each) => isAssignmentOf(each, right)))
          own.demand = new Demand();
        else old.use("replaced");
      } else this.constants.suggest(old, right);
    }
    assign(this, left, value);
    return value;
  }

  /** The statements of the function's body, which no condition can skip. */
  private statementsHere(): readonly Node[] {
    const node = this.scope.routine?.node;
    return isFunction(node) && node.body.type === "BlockStatement" ? node.body.body : [];
  }
}

function isAssignmentOf(statement: Node, value: Node): boolean {
  const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  return expression?.type === "AssignmentExpression" && expression.right === value;
}
