// The groups of fields that a project describes: validation schemas, models, types, tables, and what its handlers read.
import type { Node } from "@babel/types";
import { placesIn, textOf, type Code } from "../../core/code/syntax";
import { groupBy } from "../../core/group-by";
import { nameOf, nodesIn } from "./nodes";

export interface Form {
  /** The names around it, such as `createUser body`. */
  readonly name: string;
  readonly fields: readonly FormField[];
}

export interface FormField {
  readonly name: string;
  /** The text that describes it, such as `Joi.string().email()`, its type and decorators, or a column's SQL. */
  readonly rule: string;
}

const SCHEMA =
  /^(?:(?:Joi|joi|z|yup|Yup|Type|v|DataTypes|Sequelize|PropTypes)\s*\.|\[?\s*(?:String|Number|Boolean|Date)\b|\[?\s*\{[^]*\btype\s*:)/;
const OF_A_REQUEST = /^(?:body|query|searchParams|payload)$/;
const ROUTE_DECORATOR = /@(?:Get|Post|Put|Patch|Delete)\([^)]*\)/;
const TABLE = /create\s+table\s+(?:if\s+not\s+exists\s+)?(?:\S+\.)?["`]?(\w+)["`]?\s*\(([^;]*)\)/gi;
const NO_COLUMN = /^(?:primary|foreign|unique|constraint|check|key|index)$/i;

export function formsIn(code: Code): Form[] {
  const described = nodesIn(code.program).flatMap((node) => describedBy(node, code) ?? []);
  return [...described, ...schemasIn(code), ...readsIn(code), ...tablesIn(code.source)].filter(
    ({ fields }) => fields.length > 0,
  );
}

export function tablesIn(sql: string): Form[] {
  return Array.from(sql.replace(/--.*/g, "").matchAll(TABLE), ([, name = "", body = ""]) => ({
    name,
    fields: atTopLevel(body).flatMap((column) => {
      const [, own = "", rule = ""] = /^["`]?(\w+)["`]?\s+([^]*)/.exec(column) ?? [];
      return own === "" || NO_COLUMN.test(own) ? [] : { name: own, rule };
    }),
  }));
}

/** Splits at the commas that are in no brackets. */
export function atTopLevel(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of text) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (letter === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

/** A class, an interface or a type. An enum is a form whose fields are its members. */
function describedBy(node: Node, code: Code): Form | undefined {
  const name = "id" in node ? (nameOf(node.id) ?? "") : "";
  if (node.type === "TSEnumDeclaration")
    return {
      name: `enum ${name}`,
      fields: [
        {
          name,
          rule: `enum [${
            textOf(code, node)
              .match(/(["']).*?\1/g)
              ?.join() ?? ""
          }]`,
        },
      ],
    };
  const members: readonly Node[] | undefined =
    node.type === "ClassDeclaration" || node.type === "TSInterfaceDeclaration"
      ? node.body.body
      : node.type === "TSTypeAliasDeclaration" && node.typeAnnotation.type === "TSTypeLiteral"
        ? node.typeAnnotation.members
        : undefined;
  const fields = members?.flatMap((member) => {
    if (member.type !== "ClassProperty" && member.type !== "TSPropertySignature") return [];
    const parts = [
      member.typeAnnotation,
      ...(member.type === "ClassProperty" ? (member.decorators ?? []) : []),
    ];
    const rule = [
      ...parts.map((part) => (part ? textOf(code, part) : "")),
      member.optional ? "optional" : "",
    ].join(" ");
    return { name: nameOf(member) ?? "", rule };
  });
  return fields && { name, fields };
}

function schemasIn(code: Code): Form[] {
  const places = placesIn(code.program);
  const parents = new Map(places.map(({ node, parent }) => [node, parent]));
  const namesAround = (node: Node | undefined): string[] =>
    node
      ? [
          ...namesAround(parents.get(node)),
          nameOf(
            node.type === "VariableDeclarator" ? node.id : node.type === "ObjectProperty" ? node : undefined,
          ) ?? "",
        ]
      : [];
  return places.flatMap(({ node }) => {
    if (node.type !== "ObjectExpression") return [];
    const fields = node.properties.flatMap((each) =>
      each.type === "ObjectProperty" ? { name: nameOf(each) ?? "", rule: textOf(code, each.value) } : [],
    );
    const isSchema =
      2 *
        fields.filter(
          ({ name, rule }) =>
            SCHEMA.test(rule) && !/^(?:type|body|query|params|properties|schema)$/.test(name),
        ).length >
      fields.length;
    return isSchema ? { name: namesAround(node).filter(Boolean).join(" "), fields } : [];
  });
}

/** What is read from a request's body or query, by the function that reads it. */
function readsIn(code: Code): Form[] {
  const functions = placesIn(code.program).flatMap(({ node }) =>
    "params" in node && "body" in node ? node : [],
  );
  const reads = nodesIn(code.program).flatMap((node) =>
    readBy(node, code).map((read) => ({ ...read, at: node.start ?? 0 })),
  );
  const ownerOf = ({ at }: { at: number }): Node | undefined =>
    functions.findLast(({ start, end }) => (start ?? 0) < at && at < (end ?? 0));
  const labelOf = (owner: Node | undefined): string =>
    `${owner?.start ?? 0} ${owner?.type === "ClassMethod" ? (ROUTE_DECORATOR.exec(textOf(code, owner))?.[0] ?? "") : ""}`;
  return Array.from(
    groupBy(reads, (read) => `${read.part} ${labelOf(ownerOf(read))}`),
    ([name, own]) => ({
      name: [name, ...own.flatMap(({ rule }) => /^:\s*([A-Z]\w*)/.exec(rule)?.[1] ?? [])].join(" "),
      fields: [...new Map(own.map((read) => [read.name, { name: read.name, rule: read.rule }])).values()],
    }),
  );
}

function readBy(node: Node, code: Code): (FormField & { part: string })[] {
  const from = (
    source: Node | null | undefined,
    names: (string | undefined)[],
    rule = "",
  ): (FormField & { part: string })[] => {
    const part = nameOf(source?.type === "LogicalExpression" ? source.left : source)?.toLowerCase() ?? "";
    return OF_A_REQUEST.test(part) || part === "searchparams"
      ? names.flatMap((name) => (name ? { name, rule, part: part.replace("searchparams", "query") } : []))
      : [];
  };
  if (node.type === "VariableDeclarator" && node.id.type === "ObjectPattern")
    return from(node.init, node.id.properties.map(nameOf));
  if (node.type === "MemberExpression" || node.type === "OptionalMemberExpression")
    return from(node.object, [nameOf(node)]);
  if (node.type !== "CallExpression" || node.arguments[0]?.type !== "StringLiteral") return [];
  const [{ callee }, name] = [node, node.arguments[0].value];
  // As in `searchParams.get("page")`, `@Query("page")` and express-validator's `body("email").isEmail()`.
  const source =
    callee.type === "MemberExpression" ? (nameOf(callee) === "get" ? callee.object : undefined) : callee;
  const rest = code.source.slice(node.end ?? 0).split(/,\s*\n|;/, 1)[0] ?? "";
  const rule = rest.startsWith(".") ? rest : (/^\s*\w+\??(:\s*[\w[\]]+)/.exec(rest)?.[1] ?? "");
  return /^\w+$/.test(name) ? from(source, [name], rule) : [];
}
