import type { Pieces } from "../common/pieces";
import { type Attributes, element, group, path, type Pixel, text } from "../common/svg/elements";
import { countedAsDrawn, MAX_DRAWN, shortened } from "../common/svg/labels";
import { BODY, picture } from "../common/svg/picture";
import { CHARACTER_WIDTH, COLOURS } from "../common/svg/theme";
import { type Game, scoreGame } from "./game";
import { FOUL, marksByFrame } from "./marks";
import { FRAME_NUMBERS, LAST_FRAME, type RuleSet, type Score } from "./rules";

const BALL_WIDTH = 26;
const BALL_HEIGHT = 26;
const ROW_HEIGHT = 60;
const ROW_PITCH = ROW_HEIGHT + 8;
const FIRST_ROW_TOP = BODY.top + 24;
const TOTAL_WIDTH = 74;
const TOTAL_LEFT = BODY.right - TOTAL_WIDTH;
const TOTAL_CENTRE = TOTAL_LEFT + TOTAL_WIDTH / 2;
const FRAMES_LEFT = TOTAL_LEFT - (2 * LAST_FRAME + 1) * BALL_WIDTH;
const NAME_LEFT = BODY.left + 14;
const NAME_COLUMNS = Math.floor((FRAMES_LEFT - NAME_LEFT) / CHARACTER_WIDTH) - 1;

const CENTRED: Attributes = { "text-anchor": "middle" };
const MARK_STYLES: Readonly<Record<string, Attributes>> = {
  X: { fill: COLOURS.amber, "font-weight": "bold" },
  "/": { fill: COLOURS.blue, "font-weight": "bold" },
  [FOUL]: { fill: COLOURS.red, "font-weight": "bold" },
};

/** A score sheet: a row for each game, and a box for each frame with its marks and running total. */
export function drawSheet(games: readonly Game[], rules: RuleSet): Pieces {
  const rows = games
    .slice(0, MAX_DRAWN)
    .map((game, index) =>
      group({ transform: `translate(0 ${FIRST_ROW_TOP + index * ROW_PITCH})` }, drawRow(game, rules)),
    );
  return picture({
    title: "Bowling: score sheet",
    subtitle: `${rules} rules, ${countedAsDrawn(games.length, "game")}`,
    layers: [[drawHeadings(FIRST_ROW_TOP - 10)], rows],
    bottom: FIRST_ROW_TOP + (rows.length - 1) * ROW_PITCH + ROW_HEIGHT,
  });
}

function drawHeadings(y: number): string {
  return group({ ...CENTRED, fill: COLOURS.muted }, [
    text("Player", { x: NAME_LEFT, y }, { "text-anchor": "start" }),
    ...FRAME_NUMBERS.map((frame) => text(String(frame), { x: centreOf(frame), y })),
    text("Total", { x: TOTAL_CENTRE, y }),
  ]);
}

function drawRow({ player, rolls, fouls }: Game, rules: RuleSet): string[] {
  const score = scoreGame(rolls, rules);
  const marks = marksByFrame(score.frames, fouls).flatMap((each, index) => drawMarks(each, index + 1));
  const totals = score.frames.flatMap(({ total }, index) =>
    total === null ? [] : [text(String(total), { x: centreOf(index + 1), y: 49 })],
  );
  return [
    ...drawBoxes(),
    text(shortened(player, NAME_COLUMNS), { x: NAME_LEFT, y: 35 }, { "font-weight": "bold" }),
    group({ ...CENTRED, "font-size": 15 }, [...marks, ...totals, ...drawTotal(score)]),
  ];
}

function drawBoxes(): string[] {
  const outline = { x: BODY.left, width: BODY.right - BODY.left, height: ROW_HEIGHT, rx: 8 };
  const ballLines = [
    [
      { x: FRAMES_LEFT, y: BALL_HEIGHT },
      { x: TOTAL_LEFT, y: BALL_HEIGHT },
    ],
    ...FRAME_NUMBERS.map((frame) => divider(leftOf(frame) + BALL_WIDTH, BALL_HEIGHT)),
    divider(TOTAL_LEFT - BALL_WIDTH, BALL_HEIGHT),
  ];
  const frameLines = [...FRAME_NUMBERS.map(leftOf), TOTAL_LEFT].map((x) => divider(x, ROW_HEIGHT));
  return [
    element("rect", { ...outline, fill: COLOURS.panel, stroke: COLOURS.border }),
    path(ballLines, { stroke: COLOURS.grid }),
    path(frameLines, { stroke: COLOURS.border }),
  ];
}

function drawMarks(marks: readonly string[], frame: number): string[] {
  return marks.map((mark, ball) =>
    text(mark, { x: leftOf(frame) + (ball + 0.5) * BALL_WIDTH, y: 19 }, MARK_STYLES[mark]),
  );
}

function drawTotal({ total, complete }: Score): string[] {
  const large = { "font-size": 20, "font-weight": "bold" };
  if (complete) return [text(String(total), { x: TOTAL_CENTRE, y: 37 }, { ...large, fill: COLOURS.green })];
  return [
    text(String(total), { x: TOTAL_CENTRE, y: 31 }, large),
    text("so far", { x: TOTAL_CENTRE, y: 48 }, { "font-size": 11, fill: COLOURS.muted }),
  ];
}

function divider(x: number, height: number): Pixel[] {
  return [
    { x, y: 0 },
    { x, y: height },
  ];
}

function leftOf(frame: number): number {
  return FRAMES_LEFT + (frame - 1) * 2 * BALL_WIDTH;
}

function centreOf(frame: number): number {
  const balls = frame === LAST_FRAME ? 3 : 2;
  return leftOf(frame) + (balls * BALL_WIDTH) / 2;
}
