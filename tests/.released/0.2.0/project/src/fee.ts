export function fee(kg: number, isExpress: boolean): number {
  return (kg > 20 ? 12 : 5) * (isExpress ? 2 : 1);
}
