// The steps by which a script sets environment variables.

export function variableSetBy(step: string): string | undefined {
  return /^reply\(.process\.env\.(\w+)/.exec(step)?.[1];
}

/** Drops each step that gives a variable the value that it has already. */
export function withoutRepeatedVariables(steps: readonly string[]): string[] {
  const latest = new Map<string, string>();
  return steps.filter((step) => {
    const variable = variableSetBy(step);
    if (variable === undefined) return true;
    const isNew = latest.get(variable) !== step;
    latest.set(variable, step);
    return isNew;
  });
}
