/** A function of which nothing more is known. */
export type Callable = (...parameters: unknown[]) => unknown;
