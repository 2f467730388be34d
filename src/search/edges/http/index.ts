// Finds a request that succeeds for each route, and the requests around it.
import { UserError } from "../../../core/errors";
import { isMisuse } from "../../../core/observation";
import { isOnRoute, resourceOf } from "../../../core/script/edges";
import { replyIn } from "../../../core/script/replies";
import { record, scalar, type Script } from "../../../core/script/script";
import { scriptToInput } from "../../../core/script/spell";
import type { Option } from "../../chance";
import type { Target } from "../../kinds/input-kind";
import {
  distinctAmong,
  type Beginnings,
  type EdgeSearch,
  type Tried,
  type Trying,
  type Workshop,
} from "../edge-search";
import { placesOf, withField } from "../places";
import { Credentials } from "./credentials";
import { guessedRoutes, NO_ROUTE } from "./guessed-routes";
import { asOthers, habitsOf, withEachQueryField, withOtherSpellings } from "./habits";
import { IDS, Mends } from "./mends";
import { addressOf, partOf, requestOf, takesBody, withAddress, withPart } from "./request";

const MAX_ROUNDS = 10;
const MAX_PASSES = 3;
const MAX_MENDS = 36;

export class HttpSearch implements EdgeSearch {
  targets: Target[] = [];
  private readonly credentials: Credentials;
  private readonly mends: Mends;
  private readonly typical = new Map<string, Tried>();
  private readonly failures = new Map<string, string>();

  constructor(private readonly workshop: Workshop) {
    this.credentials = new Credentials(workshop);
    this.mends = new Mends(workshop, this.credentials);
  }

  async open(tried: Trying): Promise<Beginnings> {
    const { typical, failures, workshop } = this;
    const [stray] = await tried([[requestOf(NO_ROUTE)]]);
    const routes = await this.routesIn(stray, tried);
    this.targets = routes.map(targetFor);
    const refused = new Map<string, Tried>();
    // What one route hands out, such as a token, may open another.
    for (let [pass, known] = [0, -1]; pass < MAX_PASSES && typical.size > known; pass++) {
      known = typical.size;
      for (const each of await this.climb(
        routes.filter((route) => !typical.has(route)),
        tried,
      ))
        refused.set(...each);
    }
    await this.addOptionalFields(tried);
    const working = routes.flatMap((route) => typical.get(route) ?? []);
    const habits: Tried[] = [];
    for (const route of routes) {
      const best = typical.get(route) ?? refused.get(route);
      if (best === undefined) continue;
      const scripts = typical.has(route)
        ? [...habitsOf(best, route, workshop), ...this.withReadsAfter(best, working)]
        : [withPart(best.script, "headers"), best.script];
      const others = (await tried(asOthers(best.script, this.credentials))).filter(
        (each) => each?.clues.response?.text !== best.clues.response?.text,
      );
      const respelled = typical.has(route) ? await tried(withOtherSpellings(best.script)) : [];
      habits.push(...respelled.filter((each): each is Tried => each?.digest === best.digest));
      habits.push(...distinctAmong([...others, ...(await tried(scripts))], typical.has(route) ? [best] : []));
    }
    return { typical: working, habits: [...habits, ...(stray && !workshop.only ? [stray] : [])], failures };
  }

  notice({ routes = [] }: Tried["clues"]): void {
    if (this.targets.length === 0) this.targets = routes.map(targetFor);
  }

  variations(script: Script, { operands }: Tried["clues"]): Option<Script>[] {
    const { chance, settings } = this.workshop;
    const route = this.targets.find(({ name }) => isOnRoute(addressOf(script), name))?.name ?? "";
    const other = (): Script | undefined => chance.pick([...this.typical.values()])?.script;
    const withoutField = (): Script | undefined => {
      const { value, put } =
        chance.pick(placesOf(script).filter(({ value, isAnswer }) => value.kind === "record" && !isAnswer)) ??
        {};
      const [key] = (value?.kind === "record" && chance.pick(value.fields)) || [];
      return key === undefined ? key : put?.(withField(value, key));
    };
    const compared = operands
      .flat()
      .flatMap((each) => (typeof each === "number" ? [each - 1, each, each + 1].map(String) : []));
    const header = chance.pick(this.credentials.headers);
    return [
      [
        route.includes(":") ? 1 : 0,
        () =>
          withAddress(
            script,
            route.replace(/:\w+/g, () => chance.pick(chance.one(compared, IDS, ["0", "2", "12"])) ?? "1"),
          ),
      ],
      [0.7, withoutField],
      [0.5, () => withPart(script, "headers", chance.pick(this.credentials.all))],
      [
        header ? 0.7 : 0,
        () =>
          withPart(script, "headers", withField(partOf(script, "headers"), header ?? "", scalar("apple"))),
      ],
      [0.7, () => chance.pick(withEachQueryField(script, this.workshop))],
      // With no database, an application remembers its requests.
      [
        settings.databases?.length || script.some(replyIn) || script.length > 3 ? 0 : 3,
        () => chance.one([...(other() ?? []), ...script], [...script, ...(other() ?? [])]),
      ],
    ];
  }

  private async routesIn(stray: Tried | undefined, tried: Trying): Promise<string[]> {
    const { only } = this.workshop;
    const listed = stray?.clues.routes ?? [];
    const routes = listed.length > 0 ? listed : await guessedRoutes(this.workshop, this.credentials, tried);
    const unknown = only?.find((name) => !routes.some((route) => route.includes(name)));
    if (unknown !== undefined) throw new UserError(`--only ${unknown}: it has no such route`);
    return routes.filter((route) => only?.some((name) => route.includes(name)) ?? true);
  }

  /** Mends each route's most hopeful request again and again. Gives the best that those which never succeed have. */
  private async climb(routes: readonly string[], tried: Trying): Promise<Map<string, Tried>> {
    const climbs = routes.map((route) => ({
      route,
      next: this.firstTriesOf(route),
      hopes: [] as Tried[],
      seen: new Set<string>(),
      best: undefined as Tried | undefined,
    }));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const open = climbs.filter(({ next }) => next.length > 0);
      const results = await tried(open.flatMap(({ next }) => next));
      for (const climb of open) {
        const own = results.splice(0, climb.next.length).filter((each) => each !== undefined);
        const [success] = own
          .filter((each) => each.names?.includes(climb.route) && !isMisuse(each))
          .sort(byProgress);
        if (success) this.typical.set(climb.route, success);
        if (success) this.credentials.learnFrom(success.clues.response?.text ?? "");
        climb.hopes = [
          ...climb.hopes,
          // Of those that fare alike, the fullest has the least left to find.
          ...own
            .toSorted((a, b) => fieldCountOf(b) - fieldCountOf(a))
            .filter((each) => climb.seen.size < climb.seen.add(signatureOf(each)).size),
        ].sort(byProgress);
        const hope = success ? undefined : climb.hopes.shift();
        climb.best = [climb.best, hope]
          .filter((each) => each !== undefined && !isMisuse(each))
          .sort((a, b) => byProgress(a as Tried, b as Tried))[0];
        const mends = hope
          ? new Map(this.mends.of(hope, climb.route).map((script) => [scriptToInput(script), script]))
          : new Map<string, Script>();
        climb.next = [...mends.values()].slice(0, MAX_MENDS);
      }
    }
    for (const { route, best } of climbs) {
      const { status, text = "" } = best?.clues.response ?? {};
      if (best)
        this.failures.set(
          route,
          status
            ? `was answered ${status} ${text.replace(/\s+/g, " ").slice(0, 120)}`.trim()
            : "got no response",
        );
    }
    return new Map(climbs.flatMap(({ route, best }) => (best ? [[route, best]] : [])));
  }

  private firstTriesOf(route: string): Script[] {
    const { data, settings } = this.workshop;
    const valueOf = (name: string): string => {
      const value = data.valueFor({ name: name.slice(1), rule: "" }, "json");
      return encodeURIComponent(value.kind === "scalar" ? String(value.value) : "apple");
    };
    const first = [
      requestOf(
        route.replace(/:\w+/g, valueOf),
        takesBody(route) ? record([["body", record([])]]) : undefined,
      ),
    ];
    const maker =
      settings.databases?.length || !route.includes(":")
        ? undefined
        : this.typical.get(`POST ${route.replace(/^\w+ |\/:.*/g, "")}`);
    // What the application has just made is sure to be there.
    const id = /"_?id":"?([\w-]+)/.exec(maker?.clues.response?.text ?? "")?.[1];
    return maker && id ? [[...maker.script, ...withAddress(first, route.replace(/:\w+/g, id))]] : [first];
  }

  /** A typical request has the optional fields too that make a difference to its answer. */
  private async addOptionalFields(tried: Trying): Promise<void> {
    for (const [route, best] of this.typical) {
      // A package serves it, so the project's fields mean nothing there.
      if (best.reached.length === 0) continue;
      const options = route.startsWith("GET") ? withEachQueryField(best.script, this.workshop) : [];
      const [form] = takesBody(route) ? this.mends.formsFor(route, scriptToInput(best.script.slice(-1))) : [];
      const body = partOf(best.script, "body");
      const fuller = (form?.fields ?? []).map((field) =>
        withPart(
          best.script,
          "body",
          withField(body, field.name, this.workshop.data.valueFor(field, "json")),
        ),
      );
      const isNew = (script: Script): boolean => placesOf(script).length > placesOf(best.script).length;
      const telling = distinctAmong(await tried([...options, ...fuller.filter(isNew)]), [best]).filter(
        ({ names }) => names?.includes(route),
      );
      const part = options.length > 0 ? "query" : "body";
      const fields = telling
        .map(({ script }) => partOf(script, part))
        .flatMap((each) => (each?.kind === "record" ? each.fields : []));
      const [whole] =
        fields.length > 0 ? await tried([withPart(best.script, part, record([...new Map(fields)]))]) : [];
      if (whole?.names?.includes(route)) this.typical.set(route, whole);
    }
  }

  /** With no database, only a later request shows what one has changed. */
  private withReadsAfter({ script }: Tried, working: readonly Tried[]): Script[] {
    if (this.workshop.settings.databases?.length || addressOf(script).startsWith("GET")) return [];
    const reads = working.filter(
      (each) => addressOf(each.script).startsWith("GET") && resourceOf(each.script) === resourceOf(script),
    );
    return [[...script, ...script.slice(-1), ...reads.flatMap((each) => each.script.slice(-1))]];
  }
}

function fieldCountOf({ script }: Tried): number {
  const body = partOf(script, "body");
  return body?.kind === "record" ? body.fields.length : 0;
}

function signatureOf({ clues: { response, queries }, reached }: Tried): string {
  return `${response?.status} ${queries.length} ${reached.length} ${response?.text}`;
}

/** A request that has led to more queries and more code has gone further, and so has one with less to complain of. */
function byProgress(a: Tried, b: Tried): number {
  const progress = ({ clues: { response, queries }, reached }: Tried): number =>
    20 * queries.length +
    reached.length -
    (response?.status === 401 ? 5 : 0) -
    ((response?.status ?? 0) >= 400 ? Math.min(4.9, (response?.text.length ?? 0) / 80) : 0);
  return progress(b) - progress(a);
}

function targetFor(route: string): Target {
  return { name: route, mark: route, isRoute: true };
}
