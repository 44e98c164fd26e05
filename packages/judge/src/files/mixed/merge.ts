/** The texts of one file. `judge` has the hidden tests, and `base` has not. A text is empty where there is no file. */
export interface Versions {
  base: string;
  judge: string;
  agent: string;
}

/** Gives the agent's text with the judge's part put back: the very same text if that part is untouched. */
export type Merge = (versions: Versions) => string | Promise<string>;
