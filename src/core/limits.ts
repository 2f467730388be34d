export const MAX_OUTPUT_BYTES = 128 * 1024 * 1024;
export const OUTPUT_TOO_LARGE = "its output is over the limit of 128 MiB for a case";
export const MAX_COMBINATIONS = 100_000;
export const DEFAULT_TIMEOUT_MS = 10_000;
