// Mounts components and hooks with the project's own React, and uses them as a person would.
import { UserError } from "../../../core/errors";
import { isObject } from "../../../core/print/reflection";
import { Patches } from "../../sandbox/patches";
import type { Driver, Edge, Scene, Site } from "../edge";
import { leaveOutLogs } from "../logs";
import { watchJson } from "../watched-json";
import { ACTIONS } from "./actions";
import { hearDepartures, hearErrors } from "./browser";
import { dom } from "./dom";
import { elementFor, focusLine, movesOnPage } from "./elements";
import { changesBetween, pageLines } from "./page";
import { Mounted, type Providers } from "./mounted";
import { movesOfHook } from "./hook-moves";
import { blamesTheScript } from "./repeated-keys";

/** Effects that set state start further ones. So many timers of no delay are waited for after each step. */
const TICKS = 4;

export class ReactEdge implements Edge {
  constructor(private readonly site: Site) {
    // With this, React 16 and 17 would schedule their work on a port, which no clock can follow.
    const patches = new Patches().add(globalThis, { MessageChannel: undefined });
    if (globalThis.MessageChannel === undefined) return;
    patches.apply();
    site.visit.onLeave(() => patches.revert());
  }

  start(): void {}

  driverFor(scene: Scene): Driver {
    const { printout, replies, catchUp, clues, mark, failure } = scene;
    const { show } = printout;
    // An event holds the whole page, and React's insides.
    printout.show = (value) =>
      isObject(value) && "nativeEvent" in value ? `[${String(value.type)} event]` : show(value);
    leaveOutLogs(scene, (log) => blamesTheScript(log, replies.script));
    const errors = new Set<string>();
    const report = (error: unknown): void => void errors.add(failure(error));
    const stopWatching = [
      watchJson(scene),
      hearErrors(report),
      hearDepartures((line) => printout.printLine(line)),
    ];
    printout.onUncaught = report;
    let [mounted, lines, returned, focused] = [undefined as Mounted | undefined, [] as string[], "", ""];
    const current = (): Mounted => {
      if (mounted === undefined) throw new UserError("a script must render something first");
      return mounted;
    };
    const settle = async (): Promise<void> => {
      for (let tick = 0; tick < TICKS; tick++) {
        await catchUp();
        if (replies.hasBeenAsked) await replies.settled();
        if (!this.site.visit.hasTimers()) return;
        await new Promise((resolve) => setTimeout(resolve, 0));
      }
    };
    const acting =
      <Given extends unknown[]>(action: (...parameters: Given) => unknown) =>
      async (...parameters: Given): Promise<void> => {
        await action(...parameters);
        await settle();
      };
    const mounting =
      (isHook: boolean) =>
      (code: unknown, given?: object, { inside = [] }: { inside?: Providers } = {}): void => {
        mounted?.unmount();
        mounted = new Mounted(this.site.loader, { code, isHook, inside }, report);
        mounted.render(given);
      };
    const onElement = Object.entries(ACTIONS).map(([name, action]) => [
      name,
      acting((role: string, label: string, ...rest: unknown[]) => {
        const [given, place] = action.length > 1 ? rest : [undefined, ...rest];
        action(elementFor(role, label, Number(place ?? 1)), String(given));
        mark(`${name} ${role} ${label.replace(/\d+/g, "0")}`);
      }),
    ]);
    return {
      steps: {
        ...(Object.fromEntries(onElement) as Driver["steps"]),
        render: acting(mounting(false)),
        renderHook: acting(mounting(true)),
        rerender: acting((given?: object) => current().render(given)),
        unmount: acting(() => current().unmount()),
        invoke: acting((key: string, ...parameters: unknown[]) => current().invoke(key, parameters)),
        wait: acting((ms: number) => new Promise((resolve) => setTimeout(resolve, ms))),
      },
      show: () => {
        const [page, now] = [pageLines(), mounted?.isHook ? `returns ${show(mounted.returned)}` : ""];
        for (const error of errors) printout.printLine(`threw ${error}`);
        for (const line of changesBetween(lines, page)) printout.printLine(line);
        const focus = focusLine();
        if (focus !== "" && focus !== focused) printout.printLine(focus);
        if (now !== returned) printout.printLine(now);
        if (errors.size === 0 && mounted) mark();
        [lines, returned, focused] = [page, now, focus];
        errors.clear();
      },
      end: async () => {
        if (clues) Object.assign(clues, movesOnPage(this.site.visit.hasTimers()));
        if (mounted?.isHook) clues?.moves?.push(...movesOfHook(mounted.returned));
        for (const stop of stopWatching) stop();
        // What a script has not asked for is not shown, but React must be left at rest for the next.
        const { isOver } = printout;
        printout.isOver = true;
        mounted?.unmount();
        await catchUp();
        printout.isOver = isOver;
        dom().document.body.replaceChildren();
        dom().localStorage.clear();
      },
    };
  }
}
