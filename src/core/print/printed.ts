// A value as a tree of what is to be shown, and the two ways to lay that out.

export type Printed = string | Group | Sequence | Quoted | Markup;

export interface Entry {
  /** A field's name, or a map's key. */
  readonly key?: string | { readonly value: Printed };
  readonly separator?: " => ";
  readonly value: Printed;
}

interface Group {
  readonly kind: "group";
  readonly label: string;
  readonly brackets: "[]" | "{}";
  readonly entries: readonly Entry[];
}

/** Parts with a space between them. What must be awaited is added to one later. */
export interface Sequence {
  readonly kind: "sequence";
  readonly parts: Printed[];
}

interface Quoted {
  readonly kind: "string";
  readonly text: string;
}

interface Markup {
  readonly kind: "markup";
  readonly text: string;
}

export function sequence(...parts: Printed[]): Sequence {
  return { kind: "sequence", parts };
}

/** One entry to a line, as Jest's snapshots have it. Users' approved files hold this layout. */
export function inLines(printed: Printed, indent = ""): string {
  if (typeof printed === "string") return printed;
  switch (printed.kind) {
    case "string":
      return `"${printed.text.replace(/["\\]/g, "\\$&")}"`;
    case "markup":
      return printed.text.replaceAll("\n", `\n${indent}`);
    case "sequence":
      return printed.parts.map((part) => inLines(part, indent)).join(" ");
    case "group": {
      const inner = `${indent}  `;
      let lines = "";
      for (const { key, separator = ": ", value } of printed.entries) {
        const name = typeof key === "string" ? ({ kind: "string", text: key } as const) : key?.value;
        lines += `\n${inner}${name === undefined ? "" : inLines(name, inner) + separator}${inLines(value, inner)},`;
      }
      return enclosed(printed, lines && `${lines}\n${indent}`);
    }
  }
}

const WIDTH = 100;

/** As at Node's prompt: on one line, unless that would be too long. */
export function compactly(printed: Printed, indent = ""): string {
  if (typeof printed === "string") return printed;
  switch (printed.kind) {
    case "string":
      return JSON.stringify(printed.text);
    case "markup":
      return inLines(printed, indent);
    case "sequence":
      return printed.parts.map((part) => compactly(part, indent)).join(" ");
    case "group": {
      const inner = `${indent}  `;
      const entries = printed.entries.map(({ key, separator = ": ", value }) => {
        const name = typeof key === "string" ? asKey(key) : key && compactly(key.value, inner);
        return (name === undefined ? "" : name + separator) + compactly(value, inner);
      });
      const line = entries.join(", ");
      const padding = printed.brackets === "{}" && line !== "" ? " " : "";
      const isOfScalars = printed.brackets === "[]" && entries.every(({ length }) => length <= 16);
      const fits = (line.length + indent.length <= WIDTH || isOfScalars) && !line.includes("\n");
      return enclosed(
        printed,
        fits
          ? padding + line + padding
          : `${entries.map((entry) => `\n${inner}${entry},`).join("")}\n${indent}`,
      );
    }
  }
}

export function asKey(name: string): string {
  return /^(?:[A-Za-z_$][\w$]*|0|[1-9]\d*)$/.test(name) ? name : JSON.stringify(name);
}

function enclosed({ label, brackets }: Group, contents: string): string {
  return `${label && `${label} `}${brackets.charAt(0)}${contents}${brackets.charAt(1)}`;
}
