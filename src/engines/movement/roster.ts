import { InputError } from "../common/input-error";
import type { Point } from "./geometry";
import { quote } from "./quote";
import { validAllowance, validName, validObject, validPoint } from "./validate";

export interface Model {
  readonly name: string;
  /** The allowance: how far it may move in one turn. */
  readonly movement: number;
  readonly position: Point;
}

/** The models as they were set up, found by name in any letter case. */
export class Roster {
  private readonly byName = new Map<string, Model>();

  add(model: Model): Model {
    const { name, movement, position } = validObject("a model", model);
    const key = keyOf(name);
    const namesake = this.byName.get(key);
    if (namesake) throw new InputError(`there is already a model named ${quote(namesake.name)}`);
    const added = { name, movement: validAllowance(movement), position: validPoint(position) };
    this.byName.set(key, added);
    return added;
  }

  find(name: string): Model {
    const model = this.byName.get(keyOf(name));
    if (!model) throw new InputError(`no model named ${quote(name)} has been set up`);
    return model;
  }
}

function keyOf(name: string): string {
  return validName(name).toLowerCase();
}
