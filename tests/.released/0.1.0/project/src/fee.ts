export function fee(kg: number, zone: string): number {
  if (kg < 0) throw new RangeError("no such weight");
  const base = kg > 20 ? 12 : 5;
  return zone === "abroad" ? base * 2 : base;
}
