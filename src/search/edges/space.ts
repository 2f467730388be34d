// The scripts that could be made up for an edge. What is particular to one lies behind `EdgeSearch`.
import { inChunks } from "../../core/group-by";
import { isMisuse } from "../../core/observation";
import type { EdgeName } from "../../core/script/edges";
import { readScript } from "../../core/script/read-script";
import { replyIn } from "../../core/script/replies";
import { list, partsOf, scalar, type Script } from "../../core/script/script";
import { scriptToInput } from "../../core/script/spell";
import { asExample, withoutRepeats, type GeneratedInput } from "../inputs";
import type { InputKind, Opened, OpenSpace, RunInFull, Space, Target } from "../kinds/input-kind";
import { exportsOf } from "../kinds/scripts";
import { knowledgeOf } from "../knowledge";
import type { Find } from "../side";
import { Weights } from "../values/weight";
import type { EdgeSearch, Tried, Trying, Workshop } from "./edge-search";
import { placesOf, withField } from "./places";
import { Values } from "./values";
import { dataOf } from "./workshop";

const MAX_TRANSCRIPT = 12_000;
const MAX_STEPS = 40;
const MAX_COMPLETIONS = 10;
const OFFERS_AT_A_TIME = 12;

export function scriptsAtEdge(edge: EdgeName): InputKind {
  return {
    home: "scripts",
    openSpace: (setting) => openSpace(edge, setting),
    simpler: (input) =>
      inChunks(
        shorter(scriptOf(input)).map((script) => ({ input: scriptToInput(script), script })),
        OFFERS_AT_A_TIME,
      ),
  };
}

async function openSpace(
  edge: EdgeName,
  { sides, steered, chance, changed, module, only }: Parameters<OpenSpace>[0],
): Promise<Space> {
  const { suite, version } = sides.after;
  const [{ settings }, { tree }] = [suite, version];
  const offered = await exportsOf(sides.after, "[]");
  const knowledge = knowledgeOf(tree, steered, changed, sides.before.version.tree);
  const code = steered.map((each) => each.code);
  const workshop = {
    chance,
    knowledge,
    code,
    tree,
    settings,
    module,
    only,
    offered,
    ...dataOf(tree, code, knowledge, settings),
  };
  return new EdgeSpace(
    workshop,
    searchOf(edge, workshop),
    suite.examples.flatMap(({ inputs }) => inputs),
  );
}

function searchOf(edge: EdgeName, workshop: Workshop): EdgeSearch {
  switch (edge) {
    case "http":
      return new (require("./http") as typeof import("./http")).HttpSearch(workshop);
    case "react":
      return new (require("./react") as typeof import("./react")).ReactSearch(workshop);
    case "program":
      return new (require("./program") as typeof import("./program")).ProgramSearch(workshop);
  }
}

class EdgeSpace implements Space {
  readonly seeds: readonly GeneratedInput[];
  readonly maxSize: number;
  private readonly weights: Weights;
  private readonly values: Values;

  constructor(
    private readonly workshop: Workshop,
    private readonly search: EdgeSearch,
    stored: readonly string[],
  ) {
    this.seeds = stored.map(asExample);
    this.maxSize = Math.max(MAX_TRANSCRIPT, ...stored.map(({ length }) => 5 * length));
    this.weights = new Weights(workshop.knowledge.usage.strings);
    this.values = new Values(workshop);
  }

  get targets(): readonly Target[] {
    return this.search.targets;
  }

  /** Whatever reaches an edge, someone outside could send. */
  readonly breaksTypes = (): boolean => false;
  readonly isAnswered = (): boolean => true;

  readonly plainer = (input: GeneratedInput): GeneratedInput[][] => {
    const [script, { input: own }] = [scriptOf(input), input];
    const others = [...shorter(script), ...this.values.plainer(script, this.weights)].map((each) =>
      this.inputOf(each),
    );
    return inChunks(withoutRepeats(others, new Set([own])), OFFERS_AT_A_TIME);
  };

  readonly open = async (run: RunInFull): Promise<Opened> => {
    const { typical, habits, failures } = await this.search.open(this.trying(run));
    return { typical, habits: habits.filter((each) => !isMisuse(each)), working: typical, failures };
  };

  fresh(): undefined {}

  learn(find: Find): () => GeneratedInput | undefined {
    const { chance, answers } = this.workshop;
    const [script, { clues }] = [scriptOf(find), find];
    this.search.notice?.(clues);
    const completed = answers.completed(script, clues);
    const isShortOfReplies =
      completed.length > script.length || partsOf(completed).length > partsOf(script).length;
    return () => {
      const varied = chance.among<Script>(
        [isShortOfReplies ? 10 : 0, () => completed],
        ...this.search.variations(script, clues),
        ...this.values.variations(script, clues),
        [1, () => chance.pick([...answers.denials(script), ...answers.failures(script, clues)])],
      );
      return varied && varied.length <= MAX_STEPS ? this.inputOf(varied) : undefined;
    };
  }

  private trying(run: RunInFull): Trying {
    const known = new Set<string>();
    const finds = new Map<string, Find>();
    const tried = async (
      scripts: readonly Script[],
      turnsLeft = MAX_COMPLETIONS,
    ): Promise<(Tried | undefined)[]> => {
      const inputs = scripts.map((script) => this.inputOf(script));
      const unknown = withoutRepeats(inputs, known);
      for (const find of unknown.length > 0 ? await run(unknown) : []) finds.set(find.input, find);
      const results = inputs.map(({ input }, at) =>
        finds.has(input) ? { ...(finds.get(input) as Find), script: scripts[at] as Script } : undefined,
      );
      const next = results.map((each) => each && this.workshop.answers.completed(each.script, each.clues));
      const isDone = next.every((script, at) => !script || scriptToInput(script) === inputs[at]?.input);
      if (isDone || turnsLeft === 0) return results;
      const again = await tried(
        next.map((script, at) => script ?? (scripts[at] as Script)),
        turnsLeft - 1,
      );
      return again.map((each, at) => each ?? results[at]);
    };
    return tried;
  }

  private inputOf(script: Script): GeneratedInput {
    return { input: scriptToInput(script), script, weight: this.weights.of(script) };
  }
}

function scriptOf({ input, script }: GeneratedInput): Script {
  return script ?? readScript(JSON.parse(input));
}

/** Without a step, an item, or a field that a user could leave out. A reply keeps its fields, and every query its reply. */
function shorter(script: Script): Script[] {
  const steps = script.flatMap((step, at) => (replyIn(step) ? [] : [script.toSpliced(at, 1)]));
  const once = script.flatMap((step, at) =>
    step.times ? [script.with(at, { ...step, times: step.times > 2 ? step.times - 1 : undefined })] : [],
  );
  const parts = placesOf(script).flatMap(({ value, put, isAnswer, slot }) => {
    if (value.kind === "list")
      return value.items.length > 1
        ? value.items.map((_, at) => put(list(value.items.toSpliced(at, 1))))
        : [];
    return value.kind === "record" && !isAnswer && /^(?:query|body|headers|env)$/.test(slot.name)
      ? value.fields.map(([key]) => put(withField(value, key)))
      : [];
  });
  return [...steps.reverse().filter((other) => isSound(other)), ...once, ...parts];
}

/** A page must be rendered before it is used. */
function isSound(script: Script): boolean {
  const first = script.find((step) => !replyIn(step))?.value ?? scalar(undefined);
  return first.kind === "call" && /^(?:request|render|renderHook|run)$/.test(first.path.join());
}
