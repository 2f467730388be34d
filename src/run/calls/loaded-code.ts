// What a transcript must know of the code's source, to leave out what a refactor may change.
import type { Node } from "@babel/types";
import { groupBy } from "../../core/group-by";
import { attempt, classNameOf, ownPrototypesOf, type Key } from "../../core/print/reflection";
import { isInstalled, isTypeScript, readSource } from "../loader/files";
import type { Loader } from "../loader/loader";

/** The engine's own messages, which quote the code or vary between releases of Node. */
const ENGINE_WORDING =
  /is not (?:a function|a constructor|defined|iterable|async iterable|an object|callable|valid JSON|extensible)|Cannot (?:read|set) (?:propert|private)|Cannot (?:destructure|create property|assign to read only|convert|mix BigInt|use 'in')|before initialization|cannot be (?:invoked without|converted)|Right-hand side of|called on (?:null|incompatible|non-object)|Receiver must be|Spread syntax requires|in JSON at position|Converting circular|Maximum call stack|Invalid (?:array|string) length|Must call super/;
const DECLARED_NAME = /(?<=\b(?:class|function) +)[A-Z]\w*|\b[A-Z]\w*(?= *[=:] *(?:class|function)\b)/g;

const texts = new Map<string, string>();
const privateFields = new Map<string, PrivateField[]>();

interface PrivateField {
  readonly owner: string;
  readonly name?: string;
}

export class LoadedCode {
  private known = { count: 0, all: [] as string[], typed: [] as string[], mentionsVariables: false };
  /** By name. Every field that is shown is looked up here. */
  private privateFields?: Map<string | undefined, PrivateField[]>;
  private classNames?: ReadonlySet<string>;
  private readonly fromEngine = new Map<string, boolean>();

  constructor(private readonly loader: Loader) {}

  get isTyped(): boolean {
    return this.sources().typed.some((file) => !/\.cases\.\w+$/.test(file));
  }

  get mentionsVariables(): boolean {
    return this.sources().mentionsVariables;
  }

  /** The prototype of a class that some loaded module exports. */
  prototypeOf(className: string): object | undefined {
    const isWanted = (value: unknown): value is { prototype: object } =>
      typeof value === "function" && value.name === className;
    for (const exports of this.loader.loadedExports()) {
      const found = [
        exports,
        ...["default", className].map((key) => attempt(() => Reflect.get(Object(exports) as object, key))),
      ].find(isWanted);
      if (found) return found.prototype;
    }
    return undefined;
  }

  /** A message is the code's own if a string in the code holds more of it than the engine's words. */
  isFromEngine({ name, message }: Error): boolean {
    if (!/^(?:Type|Range|Reference|Syntax)Error$/.test(name)) return false;
    if (!this.fromEngine.has(message)) this.fromEngine.set(message, this.isEngineWording(String(message)));
    return this.fromEngine.get(message) as boolean;
  }

  isPrivate(key: Key, owner: object): boolean {
    if (typeof key === "symbol" || key.startsWith("_")) return true;
    const { typed } = this.sources();
    this.privateFields ??= groupBy(typed.flatMap(privateFieldsIn), ({ name }) => name);
    const namesakes = this.privateFields.get(key);
    if (namesakes === undefined) return false;
    const classes = [owner, ...ownPrototypesOf(owner)].map(classNameOf);
    if (typeof owner === "function") classes.push(owner.name);
    return namesakes.some((field) => classes.includes(field.owner));
  }

  declares(className: string): boolean {
    const { all } = this.sources();
    this.classNames ??= new Set(all.flatMap((file) => textOf(file).match(DECLARED_NAME) ?? []));
    return this.classNames.has(className);
  }

  private isEngineWording(message: string): boolean {
    const wording = ENGINE_WORDING.exec(message)?.[0];
    if (wording === undefined) return false;
    const inString = new RegExp(String.raw`["'\x60}]([^"'\x60}\n]*${wording}[^"'\x60$\n]*)["'\x60$]`, "g");
    const isWrittenIn = (text: string): boolean =>
      text.includes(wording) &&
      [...text.matchAll(inString)].some(
        ([, part = ""]) => message.includes(part) && /\w/.test(part.replace(wording, "")),
      );
    return !this.sources().all.map(textOf).some(isWrittenIn);
  }

  /** The project's files that have been loaded so far. */
  private sources(): LoadedCode["known"] {
    const loaded = this.loader.loadedFiles();
    if (loaded.length !== this.known.count) {
      const all = loaded.filter((file) => /\.[cm]?[jt]sx?$/.test(file) && !isInstalled(file));
      const mentionsVariables = all.some((file) => /\benv\b/.test(textOf(file)));
      this.known = { count: loaded.length, all, typed: all.filter(isTypeScript), mentionsVariables };
      this.privateFields = this.classNames = undefined;
    }
    return this.known;
  }
}

function textOf(file: string): string {
  if (!texts.has(file)) {
    try {
      texts.set(file, readSource(file));
    } catch {
      // It was only sought.
      texts.set(file, "");
    }
  }
  return texts.get(file) as string;
}

function privateFieldsIn(file: string): PrivateField[] {
  const known = privateFields.get(file);
  if (known !== undefined) return known;
  const fields: PrivateField[] = [];
  privateFields.set(file, fields);
  if (!/\b(?:private|protected)\b/.test(textOf(file))) return fields;
  const { parseCode, placesIn } =
    require("../../core/code/syntax") as typeof import("../../core/code/syntax");
  const program = parseCode(file, textOf(file))?.program;
  for (const { node, parent } of program ? placesIn(program) : []) {
    if (node.type !== "ClassDeclaration" && node.type !== "ClassExpression") continue;
    const owner =
      nameOf(node.id ?? (parent.type === "VariableDeclarator" ? parent.id : undefined)) ?? "default";
    for (const member of node.body.body.flatMap((each): Node[] => [
      each,
      ...("params" in each ? each.params : []),
    ])) {
      if ("accessibility" in member && member.accessibility && member.accessibility !== "public")
        fields.push({ owner, name: nameOf(member) });
    }
  }
  return fields;
}

function nameOf(node: Node | undefined): string | undefined {
  if (node === undefined || node.type === "Identifier") return node?.name;
  return nameOf(
    "key" in node
      ? node.key
      : "parameter" in node
        ? node.parameter
        : node.type === "AssignmentPattern"
          ? node.left
          : undefined,
  );
}
