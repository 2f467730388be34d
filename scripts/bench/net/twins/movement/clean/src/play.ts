import { Game } from "./game";
import type { Command, LogEntry, Script } from "./script";

export function play(script: Script): LogEntry[] {
  const game = new Game(script.players, script.models);
  return script.commands.flatMap((command) => obey(game, command));
}

function obey(game: Game, command: Command): LogEntry[] {
  if (command.type === "move-to") return game.move(command.model, command.to);
  if (command.type === "distance") return game.measure(command.model, command.target);
  return [command.type === "next-turn" ? game.nextTurn() : game.nextPhase()];
}
