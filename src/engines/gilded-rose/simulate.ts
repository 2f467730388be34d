import { requireRuleSet } from "../common/checks";
import { requireDayCount, requireItems, requireRunWithinLimits } from "./checks";
import { RULE_SETS, age, type Item, type RuleSet } from "./rules";

export interface Day {
  /** Day 0 is the stock as it was given. */
  readonly day: number;
  readonly items: readonly Item[];
}

/** The stock one day later. The items given are not changed. */
export function nextDay(items: readonly Item[], rules: RuleSet = "published"): Item[] {
  requireItems(items);
  requireRuleSet(rules, RULE_SETS);
  return items.map((item) => age(item, rules));
}

/** The stock on each of days 0 to `days` − 1. */
export function simulate(items: readonly Item[], days: number, rules: RuleSet = "published"): Day[] {
  requireItems(items);
  requireDayCount(days);
  requireRuleSet(rules, RULE_SETS);
  requireRunWithinLimits(items, days);

  let stock = items;
  const history: Day[] = [{ day: 0, items }];
  for (let day = 1; day < days; day += 1) {
    stock = stock.map((item) => age(item, rules));
    history.push({ day, items: stock });
  }
  return history;
}
