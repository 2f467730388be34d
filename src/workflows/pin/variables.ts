// Scripts start with none of the machine's variables and no DOM, and some modules will not load without.
import path from "node:path";
import { Cleaner, ownSecretsIn } from "../../core/secrets/cleaner";
import { secretsAmong } from "../../core/secrets/recognise";
import { isEnvFile, settingsIn } from "../../core/secrets/settings-in";
import { isInstalled, isSourceFile, readSource } from "../../run/loader/files";
import type { Tree } from "../../run/versions/tree";
import { textsOf } from "../../search/knowledge/project-texts";
import { isFile } from "../../store/files";

const READ = /(?<=\bprocess\.env\.)[A-Z]\w*/g;
const OPENS_A_DOOR = /KEY|TOKEN|SECRET/;
const NEEDS_A_DOM = /\b(?:window|document|navigator|localStorage|HTMLElement|self) is not defined/;

export type Variables = Readonly<Record<string, string>>;

export interface Supplies {
  readonly env: Variables;
  readonly environment?: "jsdom";
}

export interface Opening<Opened> {
  readonly opened: Opened;
  /** Why it did not load, if it did not. */
  readonly failure?: string;
  /** The files that it loaded on its way. */
  readonly files: readonly string[];
}

interface Circumstances {
  readonly tree: Tree;
  readonly secrets?: readonly string[];
  /** The files of a service, whose keys a request may need although it loads without them. */
  readonly service?: readonly string[];
}

/** Opens a module with the fewest variables that let it load: the project's examples, the user's with labels for secrets, or made-up ones. */
export async function openWithSupplies<Opened>(
  open: (supplies: Supplies) => Promise<Opening<Opened>>,
  circumstances: Circumstances,
): Promise<{ opened: Opened; supplies: Supplies }> {
  const { service = [] } = circumstances;
  const keys = Object.entries(variablesNamedIn(service, circumstances)).filter(([name]) =>
    OPENS_A_DOOR.test(name),
  );
  let supplies: Supplies = { env: Object.fromEntries(keys) };
  let latest = await open(supplies);
  while (latest.failure !== undefined) {
    const named = variablesNamedIn(latest.files, circumstances);
    if (NEEDS_A_DOM.test(latest.failure) && !supplies.environment)
      supplies = { ...supplies, environment: "jsdom" };
    else if (Object.keys(named).every((name) => name in supplies.env))
      return { opened: latest.opened, supplies: { env: {} } };
    else supplies = { ...supplies, env: { ...supplies.env, ...named } };
    latest = await open(supplies);
  }
  // A service takes long to load, and keeps all that it was given.
  const names = service.length > 0 ? [] : Object.keys(supplies.env);
  for (const name of names) {
    const fewer = {
      ...supplies,
      env: Object.fromEntries(Object.entries(supplies.env).filter(([each]) => each !== name)),
    };
    if ((await open(fewer)).failure === undefined) supplies = fewer;
  }
  return { opened: names.length > 0 ? (await open(supplies)).opened : latest.opened, supplies };
}

/** A schema may name a variable without `process.env`, so any word will do. */
function variablesNamedIn(files: readonly string[], { tree, secrets = [] }: Circumstances): Variables {
  const texts = files
    .filter((file) => isSourceFile(file) && !isInstalled(file) && isFile(file))
    .map(readSource);
  if (texts.length === 0) return {};
  const words = new Set(texts.flatMap((text) => text.match(/\w+/g) ?? []));
  const variables = Object.entries(process.env as Variables).filter(([name]) => words.has(name));
  const { names, patterns } = ownSecretsIn(secrets);
  const cleaner = new Cleaner(secretsAmong(variables, "any", names), patterns);
  const read = [
    ...texts.flatMap((text) => text.match(READ) ?? []),
    ...(words.has("NODE_ENV") ? ["NODE_ENV"] : []),
  ];
  const { examples, sharedTextOf } = textsOf(tree);
  const shown = examples
    .filter((file) => isEnvFile(path.basename(file)))
    .flatMap((file) => settingsIn(file, sharedTextOf(file) ?? ""));
  return Object.fromEntries(
    [
      ...read.map((name) => [name, exampleFor(name)]),
      ...variables.map(([name, value]) => [name, cleaner.clean(value)]),
      ...shown.filter(([name, value]) => words.has(name) && value !== ""),
    ].sort(([a = ""], [b = ""]) => Number(a > b) - Number(a < b)),
  ) as Variables;
}

function exampleFor(name: string): string {
  if (name === "NODE_ENV") return "test";
  if (OPENS_A_DOOR.test(name)) return `example-${name.toLowerCase().replaceAll("_", "-")}`;
  return /UR[LI]$/.test(name) ? "http://example.invalid" : /PORT$/.test(name) ? "3000" : "example";
}
