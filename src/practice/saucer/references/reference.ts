import { cases, type Cases } from "../../../core/cases";
import { advance, NEW_WORLD, type Abilities } from "../../../engines/saucer/rules";
import starting, { trace, type Session } from "../start/approvals/saucer.cases";
import type { Game, Report } from "../start/src/types";

/** The project's own inputs and printing, around the clean engine. */
export function referenceFor(abilities: Abilities): Cases<Session> {
  return cases({
    ...starting,
    run: (session: Session) => trace((report) => cleanGame(abilities, report), session),
  });
}

function cleanGame(abilities: Abilities, report: Report): Game {
  let world = NEW_WORLD;
  return {
    update(seconds) {
      world = advance(world, {
        seconds,
        abilities,
        random: Math.random,
        report: (event) => report(event.type, event),
      });
    },
    saucer: () => world.saucer,
  };
}
