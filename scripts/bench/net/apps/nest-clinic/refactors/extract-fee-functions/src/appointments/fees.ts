const HOUR_MS = 60 * 60 * 1000;
const FREE_CANCELLATION_HOURS = 24;
const INSURED_SHARE = 0.2;

export function visitFee(hourlyRateCents: number, minutes: number, insured: boolean): number {
  const fullFee = (hourlyRateCents * minutes) / 60;
  return Math.round(insured ? fullFee * INSURED_SHARE : fullFee);
}

export function cancellationPenalty(feeCents: number, startsAt: Date): number {
  if (startsAt.getTime() - Date.now() >= FREE_CANCELLATION_HOURS * HOUR_MS) return 0;
  return Math.round(feeCents / 2);
}
