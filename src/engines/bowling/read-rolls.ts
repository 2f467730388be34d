import type { Game } from "./game";
import { FOUL, pinsOf } from "./marks";
import { badRoll, bowl, nextBall, type Rolls, type RuleSet } from "./rules";

type Played = Omit<Game, "player">;

const GROUP = /[^\s,;|"[\]]+/g;
const NUMBER = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)$/;
const TEN_GROUPS = /^(?:[-\d]{2} ){9}[-\d]{2,3}$|^[-\d]{20,21}$/;
const GROUPS_WITH_A_MISS = /^(?=.*-)(?:[-\d]{2} ){1,9}[-\d]{2}(?: \d)?$/;

/** Reads the rolls of one game, given as pin counts or as sheet marks. */
export function readRolls(text: string, rules: RuleSet): Played {
  const groups = inAscii(text).match(GROUP) ?? [];
  return arePinCounts(groups, text) ? readPinCounts(groups, rules) : readMarks(groups, rules);
}

/** Whether the text could be rolls, as opposed to the start of a name. */
export function looksLikeRolls(text: string): boolean {
  return /^[-\dXFG/.\s,;|"[\]]*$/.test(inAscii(text));
}

function inAscii(text: string): string {
  return text
    .replace(/[\uFF01-\uFF5E\u2460-\u2468]/g, (fullWidthOrCircled) => fullWidthOrCircled.normalize("NFKC"))
    .replace(/[\u2010-\u2014\u2212]/g, "-")
    .replace(/[×✕]/g, "X")
    .replace(/[xfg]/g, (mark) => mark.toUpperCase());
}

function arePinCounts(groups: readonly string[], text: string): boolean {
  if (!groups.every((group) => NUMBER.test(group))) return false;
  // Ten strikes so far are likelier than one pin and a miss ten times over.
  if (groups.every((group) => group === "10")) return true;

  const spaced = groups.join(" ");
  if (TEN_GROUPS.test(spaced)) return false;
  // "-5 36" is a sheet in progress, while "5,-1" has a negative roll.
  return text.includes(",") || groups.includes("10") || !GROUPS_WITH_A_MISS.test(spaced);
}

function readPinCounts(groups: readonly string[], rules: RuleSet): Played {
  let frames: Rolls[] = [];
  for (const group of groups) {
    const problem = twoBallsInOneCount(group);
    if (problem !== undefined) throw badRoll(nextBall(frames, rules), problem);
    frames = bowl(frames, Number(group) || 0, rules); // never -0
  }
  return { rolls: rollsIn(frames) };
}

/** What is wrong with a pin count such as 45 or -5, which may have been meant as two marks. */
function twoBallsInOneCount(group: string): string | undefined {
  if (!/^(?:[-1][1-9]|[2-9]\d)$/.test(group)) return undefined;
  const problem = group.startsWith("-") ? "is negative" : "is more than the pins standing";
  return `${group} ${problem}; if it means two balls, write ${[...group.replace("-", "0")].join(",")}`;
}

function readMarks(groups: readonly string[], rules: RuleSet): Played {
  const tenIsTwoBalls = groups.every((group) => NUMBER.test(group));
  let fouls: number[] = [];
  let frames: Rolls[] = [];
  for (const group of groups) {
    const first = nextBall(frames, rules);
    if (group === "10" && !tenIsTwoBalls) {
      throw badRoll(first, "10 among marks is ambiguous; write X for a strike, or 1- for a pin and a miss");
    }
    if (group.includes(".") && NUMBER.test(group)) throw badRoll(first, "a mark cannot have a decimal point");

    for (const mark of group) {
      const ball = nextBall(frames, rules);
      // In "72 3 45" a ball has been left out, and reading on would shift every frame after it.
      if (first.roll > 1 && ball.frame > first.frame) {
        throw badRoll(first, "a ball seems to be missing, since the marks from here run into the next frame");
      }
      if (mark === FOUL) fouls = fouls.concat(rollsIn(frames).length);
      frames = bowl(frames, pinsOf(mark, ball), rules);
    }
  }
  return fouls.length === 0 ? { rolls: rollsIn(frames) } : { rolls: rollsIn(frames), fouls };
}

/** Unlike `flat` and `push`, `concat` leaves no spare room, which adds up over a million games. */
function rollsIn(frames: readonly Rolls[]): number[] {
  return ([] as number[]).concat(...frames);
}
