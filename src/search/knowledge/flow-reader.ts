// Reads code once, and notes what is asked of each value and where the value goes.
import type * as Babel from "@babel/types";
import type { Node } from "@babel/types";
import { isNode, type Code } from "../../core/code/syntax";
import { addToGroup } from "../../core/group-by";
import { isBuiltInMethod } from "./demand-shapes";
import { Demand, type Use } from "./demands";
import { pass, readGlobalCall, readMethodCall, type CallSite, type Signature } from "./flow-calls";
import { Constants } from "./flow-constants";
import { isFunction, only, Scope, unwrapped, type FunctionNode } from "./flow-scopes";
import { nameOf } from "./nodes";

type Call = Babel.CallExpression | Babel.OptionalCallExpression | Babel.NewExpression;
type Member = Babel.MemberExpression | Babel.OptionalMemberExpression;
type Maybe = Node | null | undefined;

interface Class {
  readonly self: Demand;
  readonly methods: Map<string, Node>;
  parent?: string;
}

const OF_EVERY_OBJECT = /^(?:toString|toLocaleString|toJSON|valueOf|hasOwnProperty|prototype|__proto__)$/;
const TAKES_CALLBACK = /^(?:map|forEach|filter|reduce|some|every|find)$/;
const INDEX = /^(?:[ijn]|idx|index|pos|row|col|\w+Index)$/;
const TYPE_NAMES = new Map<string | undefined, Use>([
  ["number", "likely number"],
  ["integer", "likely number"],
  ["finite", "likely number"],
  ["nan", "likely number"],
  ["string", "likely string"],
  ["boolean", "likely boolean"],
  ["function", "likely function"],
  ["array", "likely list"],
  ["object", "likely dictionary"],
  ["date", "likely Date"],
]);

export class FlowReader {
  readonly parameters = new Map<Node, Demand>();
  /** What functions outside the project give back, by their names. */
  readonly results = new Map<string, Demand[]>();
  readonly classes = new Map<string, Class>();
  private readonly signatures = new Map<Node, Signature>();
  private readonly functions = new Map<string, Node[]>();
  private readonly constants = new Constants(() => this.scope);
  /** A call can be followed only when every file has been read. */
  private readonly links: (() => void)[] = [];
  private scope = new Scope();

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

  /** A class, then those that it extends. */
  lineOf(name: string | undefined): Class[] {
    const line = new Set<Class>();
    for (let it = this.classes.get(name ?? ""); it && !line.has(it); it = this.classes.get(it.parent ?? ""))
      line.add(it);
    return [...line];
  }

  /** `name` is what a function or a class is called where it is written. */
  private read(node: Maybe, name?: string): Demand {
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
        return this.member(node, this.read(node.object));
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression":
        return this.call(node);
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
        return this.operate(node.operator, node.left, node.right);
      case "LogicalExpression":
        return this.choose(node.operator, node.left, node.right);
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
        this.assign(node.id, value);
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
        return this.object(node);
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
            this.compare(node.discriminant, value, test);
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
      this.assign(node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left, item);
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
        this.assign(each.type === "RestElement" ? each.argument : each, whole);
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
      return this.choose(operator.slice(0, -1), left, right).flowTo(this.read(left));
    if (operator !== "=") return this.operate(operator.slice(0, -1), left, right);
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
    this.assign(left, value);
    return value;
  }

  /** The statements of the function's body, which no condition can skip. */
  private statementsHere(): readonly Node[] {
    const node = this.scope.routine?.node;
    return isFunction(node) && node.body.type === "BlockStatement" ? node.body.body : [];
  }

  private assign(target: Maybe, value: Demand): void {
    switch (target?.type) {
      case "TSParameterProperty":
        return this.assign(target.parameter, value);
      case "AssignmentPattern":
        this.read(target.right);
        this.constants.suggest(value.use("optional"), target.right);
        return this.assign(target.left, value);
      case "ObjectPattern":
        for (const each of target.properties) {
          const name = nameOf(each);
          if (each.type === "RestElement") this.assign(each.argument, value);
          else this.assign(each.value, name ? value.part(`.${name}`).use("read") : value.part("entry"));
        }
        return;
      case "ArrayPattern":
        value.use("likely list");
        for (const [at, each] of target.elements.entries())
          if (each?.type === "RestElement") this.assign(each.argument, value);
          else this.assign(each, value.part(`#${at}`));
        return;
      case "MemberExpression": {
        const [whole, name] = [this.read(target.object), nameOf(target)];
        if (name === undefined) {
          this.member(target, whole);
          value.flowTo(whole.into(this.isIndex(target.property) ? "element" : "entry"));
          return;
        }
        // A field that is written before it is read need not be given.
        if (target.object.type !== "ThisExpression" && !whole.parts?.has(`.${name}`))
          whole.use("likely dictionary").part(`.${name}`).use("optional");
        value.flowTo(whole.into(`.${name}`));
        return;
      }
      default:
        value.flowTo(this.read(target)).nameAs(nameOf(target));
    }
  }

  private isIndex(key: Node): boolean {
    if (key.type === "BinaryExpression")
      return key.operator !== "+" || [key.left, key.right].some((each) => this.isIndex(each));
    if (key.type === "Identifier") return INDEX.test(key.name) || this.read(key).gives === "number";
    return /^(?:NumericLiteral|UpdateExpression)$/.test(key.type) || nameOf(key) === "length";
  }

  private member(node: Member, whole: Demand): Demand {
    const name = nameOf(node);
    if (node.optional) whole.use("optional");
    if (name === "constructor") whole.use("tested");
    if (name === "constructor" || OF_EVERY_OBJECT.test(name ?? "")) return new Demand();
    if (name !== undefined) {
      const field = whole.part(`.${name}`).use("read");
      if (name === "length") field.gives = "number";
      return field;
    }
    const key = this.read(node.property);
    if (this.constants.suggestKeys(key, node.object)) return new Demand();
    if (key.gives === "number" || this.isIndex(node.property)) {
      key.use("likely number");
      return whole.use("indexed").part("element");
    }
    key.use("likely string");
    whole.keyName ??= nameOf(node.property);
    return whole.use("looked up").part("entry");
  }

  private object(node: Babel.ObjectExpression): Demand {
    const result = new Demand();
    const sources = node.properties.flatMap((each) => (each.type === "SpreadElement" ? each.argument : []));
    const spread = this.merge(sources, result);
    for (const each of node.properties) {
      if (each.type === "SpreadElement") continue;
      const name = nameOf(each);
      if (each.computed) this.read(each.key);
      const value = this.read(each.type === "ObjectProperty" ? each.value : each, name);
      value.flowTo(result.into(name === undefined ? "entry" : `.${name}`));
      for (const source of spread) {
        const field = source.part(`.${name}`).use("optional");
        const isDefault = (each.start ?? 0) < (sources[0]?.start ?? 0) && each.type === "ObjectProperty";
        if (isDefault) this.constants.suggest(field.use("read"), each.value);
      }
    }
    return result;
  }

  /** The earlier objects hold the defaults of the later ones. */
  private merge(sources: readonly Node[], result: Demand): Demand[] {
    return sources.map((source, at) => {
      const value = this.read(source).flowTo(result).use("likely dictionary");
      if (sources.length > 1) value.use("partial");
      for (const earlier of sources.slice(0, at))
        if (this.constants.find(earlier)?.type === "ObjectExpression")
          this.constants.suggest(value.use("optional"), earlier);
      return value;
    });
  }

  private choose(operator: string, left: Node, right: Node): Demand {
    const result = new Demand();
    const first = this.read(left).use(operator === "??" ? "optional" : "condition");
    this.read(right).flowTo(result);
    if (operator !== "&&") this.constants.suggest(first.flowTo(result), right);
    return result;
  }

  private operate(operator: string, left: Node, right: Node): Demand {
    const [first, second, result] = [this.read(left), this.read(right), new Demand()];
    if (operator === "instanceof")
      first.use("tested", TYPE_NAMES.get(nameOf(right)?.toLowerCase()) ?? "tested");
    else if (operator === "in") {
      this.constants.suggestKeys(first, right);
      second.use("likely dictionary");
      if (left.type === "StringLiteral") second.part(`.${left.value}`).use("read", "optional");
    } else {
      const [firstGives, secondGives] = [this.gives(left, first), this.gives(right, second)];
      for (const [node, value, other, gives] of [
        [left, first, right, secondGives],
        [right, second, left, firstGives],
      ] as const) {
        if (/^(?:[=!]==?|[<>]=?)$/.test(operator)) this.compare(node, value, other);
        if (/^[=!]==?$/.test(operator)) value.nameAs(nameOf(other));
        if (/^(?:[=!]==?|\+)$/.test(operator)) {
          if (gives) value.use(`likely ${gives}`);
          else if (operator === "+") value.use("likely number", "likely string");
        } else if (/^(?:[<>]=?|-)$/.test(operator))
          // Dates can be compared and subtracted too.
          value.use(gives === "number" ? "number" : `likely ${gives ?? "number"}`);
        else value.use("number");
      }
      if (operator === "+")
        result.gives = [firstGives, secondGives].includes("string") ? "string" : (firstGives ?? secondGives);
      else if (/^(?:[-*/%&|^]|\*\*|<<|>>>?)$/.test(operator)) result.gives = "number";
    }
    return result;
  }

  private gives(node: Node, value: Demand): Demand["gives"] {
    return value.gives ?? (this.constants.find(node)?.type === "NumericLiteral" ? "number" : undefined);
  }

  private compare(node: Node, value: Demand, other: Maybe): void {
    const known = this.constants.find(other);
    if (node.type === "UnaryExpression" && node.operator === "typeof") {
      const name = known?.type === "StringLiteral" ? known.value : undefined;
      const use = name === "undefined" ? "optional" : TYPE_NAMES.get(name);
      if (use && nameOf(node.argument)) this.read(node.argument).use(use);
    } else if (known?.type === "NullLiteral" || (other?.type === "Identifier" && other.name === "undefined"))
      value.use("optional");
    else if (known?.type !== "ObjectExpression") this.constants.suggest(value, known);
  }

  private call(node: Call): Demand {
    const callee = unwrapped(node.callee);
    const member = "property" in callee && "object" in callee ? (callee as Member) : undefined;
    const [name, result] = [nameOf(callee) ?? "", new Demand()];
    const root = member?.object ?? callee;
    const isGlobal = root.type === "Identifier" && !this.scope.find(root.name);
    const path = member ? `${nameOf(root)}.${name}` : name;
    const [argument] = node.arguments;
    if (isGlobal && path === "Object.assign") {
      this.merge(node.arguments, result);
      return result;
    }
    if (path === "Promise.all" && argument?.type === "ArrayExpression") {
      const all = result.into("awaited");
      for (const [at, each] of argument.elements.entries())
        this.read(each)
          .part("awaited")
          .flowTo(all.into(`#${at}`))
          .flowTo(all.into("element"));
      return result;
    }

    const receiver = this.read(root);
    const items = node.arguments.map((each) => this.read(each));
    const [first = new Demand()] = items;
    const site = { items, result, callBack: this.callBacksIn(node, items) };
    if (path === "toString.call") first.use("tested");
    if (isGlobal && readGlobalCall(path, site)) return result;
    if (member && /^(?:then|catch|finally)$/.test(name)) {
      const value = receiver.part("awaited");
      if (name === "then") site.callBack(0, [value]).flowTo(result).flowTo(result.into("awaited"));
      else receiver.flowTo(result);
      return result;
    }
    const called = member ? this.member(member, receiver) : receiver;
    called.use("function").part("result").flowTo(result);
    if ("optional" in node && node.optional) called.use("optional");
    const isBuiltIn = member !== undefined && this.method(node, member, receiver, site);
    this.follow(node, callee, site, isBuiltIn);
    return result;
  }

  private callBacksIn(node: Call, items: readonly Demand[]): CallSite["callBack"] {
    return (at, given) => {
      const [target, returned] = [this.constants.find(node.arguments[at]), new Demand()];
      if (!isFunction(target)) items[at]?.use("likely function");
      this.links.push(() => {
        const signature = target && this.signatures.get(target);
        if (signature) pass(given, signature);
        signature?.result.flowTo(returned);
      });
      return returned;
    };
  }

  /** True if it looks like one of the language's methods. */
  private method(node: Call, member: Member, receiver: Demand, site: CallSite): boolean {
    const name = nameOf(member);
    if (name === undefined || node.type === "NewExpression" || OF_EVERY_OBJECT.test(name)) return false;
    (receiver.methods ??= new Set()).add(name);
    const [argument] = node.arguments;
    const [first = new Demand()] = site.items;
    const isCallback =
      isFunction(this.constants.find(argument)) ||
      /^(?:Boolean|is[A-Z]\w*|fn?|cb|callback|pred(?:icate)?|test)$/.test(nameOf(argument) ?? "");
    if (name === "find" ? !isCallback : TAKES_CALLBACK.test(name) && argument?.type === "ObjectExpression") {
      receiver.use("foreign");
      return false;
    }
    const known = this.constants.find(member.object);
    if (/^(?:test|exec)$/.test(name) && (known?.type === "RegExpLiteral" || name === "test"))
      first.use("string");
    if (/^(?:includes|indexOf|has)$/.test(name) && known?.type === "ArrayExpression")
      for (const each of known.elements.slice(0, 24)) this.constants.suggest(first, each);
    if (isBuiltInMethod(name)) readMethodCall(name, receiver, site);
    return isBuiltInMethod(name);
  }

  /** Passes the arguments on to the project's function, or else notes what is expected back. */
  private follow(node: Call, callee: Node, site: CallSite, isBuiltIn: boolean): void {
    const { scope } = this;
    const name = callee.type === "Super" ? "constructor" : (nameOf(callee) ?? "");
    const holder = "object" in callee ? callee.object : callee;
    const binding = callee.type === "Identifier" ? scope.find(name) : undefined;
    const written = this.constants.find(callee);
    const last = node.arguments.at(-1);
    this.links.push(() => {
      const methodIn = (line: Class[], key: string): Node | undefined =>
        line.find(({ methods }) => methods.has(key))?.methods.get(key);
      let target: Node | undefined = isFunction(written) ? written : undefined;
      if (node.type === "NewExpression") target ??= methodIn(this.lineOf(name), "constructor");
      else if (holder.type === "ThisExpression") target ??= methodIn(this.lineOf(scope.owner), name);
      else if (holder.type === "Super") target ??= methodIn(this.lineOf(scope.owner).slice(1), name);
      if (!target && !isBuiltIn && (!binding || binding.isImported)) {
        // A method often hands its work to a collaborator's method of the same name.
        const caller = scope.functionScope().routine?.node;
        target = only(this.functions.get(name));
        if (target === caller) target = undefined;
      }
      const signature = target && this.signatures.get(target);
      if (signature) {
        pass(site.items, signature);
        signature.result.flowTo(site.result);
        return;
      }
      if (/^is[A-Z]/.test(name))
        site.items[0]?.use("tested", TYPE_NAMES.get(name.slice(2).toLowerCase()) ?? "tested");
      const hasCallback = isFunction(last) && /^_?e(?:rr(?:or)?)?$/.test(nameOf(last.params[0]) ?? "");
      const given = hasCallback && last.params[1] ? this.parameters.get(last.params[1]) : undefined;
      addToGroup(this.results, name, given ?? site.result);
    });
  }
}

function isAssignmentOf(statement: Node, value: Node): boolean {
  const expression = statement.type === "ExpressionStatement" ? statement.expression : undefined;
  return expression?.type === "AssignmentExpression" && expression.right === value;
}
