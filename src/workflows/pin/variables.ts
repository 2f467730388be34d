// Scripts start with none of the machine's variables, and some modules will not load without a few.
import { Cleaner, ownSecretsIn } from "../../core/secrets/cleaner";
import { secretsAmong } from "../../core/secrets/recognise";
import { isInstalled, isSourceFile, readSource } from "../../run/loader/files";
import { isFile } from "../../store/files";

const READ = /(?<=\bprocess\.env\.)[A-Z]\w*/g;

export type Variables = Readonly<Record<string, string>>;

export interface Opening<Opened> {
  readonly opened: Opened;
  readonly hasLoaded: boolean;
  /** The files that it loaded on its way. */
  readonly files: readonly string[];
}

/** Opens a module with the fewest variables that let it load: the user's, with labels for secrets, or else made-up ones. */
export async function openWithVariables<Opened>(
  open: (env: Variables) => Promise<Opening<Opened>>,
  ownSecrets: readonly string[] = [],
): Promise<{ opened: Opened; env: Variables }> {
  let env: Variables = {};
  let latest = await open(env);
  while (!latest.hasLoaded) {
    const named = variablesNamedIn(latest.files, ownSecrets);
    if (Object.keys(named).every((name) => name in env)) return { opened: latest.opened, env: {} };
    latest = await open((env = { ...env, ...named }));
  }
  if (Object.keys(env).length === 0) return { opened: latest.opened, env };
  for (const name of Object.keys(env)) {
    const fewer = Object.fromEntries(Object.entries(env).filter(([each]) => each !== name));
    if ((await open(fewer)).hasLoaded) env = fewer;
  }
  return { opened: (await open(env)).opened, env };
}

/** A schema may name a variable without `process.env`, so any word will do. */
function variablesNamedIn(files: readonly string[], ownSecrets: readonly string[]): Variables {
  const own = files.filter((file) => isSourceFile(file) && !isInstalled(file) && isFile(file));
  const words = new Set(own.flatMap((file) => readSource(file).match(/\w+/g) ?? []));
  const variables = Object.entries(process.env as Variables).filter(([name]) => words.has(name));
  const { names, patterns } = ownSecretsIn(ownSecrets);
  const cleaner = new Cleaner(secretsAmong(variables, "any", names), patterns);
  const read = own.flatMap((file) => readSource(file).match(READ) ?? []);
  const madeUp = read.filter((name) => !(name in process.env)).map((name) => [name, exampleFor(name)]);
  return Object.fromEntries(
    [...variables.map(([name, value]) => [name, cleaner.clean(value)]), ...madeUp].sort(),
  ) as Variables;
}

function exampleFor(name: string): string {
  return /UR[LI]$/.test(name) ? "http://example.invalid" : /PORT$/.test(name) ? "3000" : "example";
}
