/** The text of a committed file. It is all that a recipe may know of the repository, and nothing there is run. */
export type ReadCommitted = (path: string) => Promise<string | undefined>;

/** How to install and test one kind of project. */
export interface Recipe {
  kind: string;
  test: string;
  /** Steps of the project's own test script that `test` does not run. */
  leftOut?: string[];
  /** Asks this machine's installer for its registry, so it is called for the chosen recipe only. */
  setup(): Promise<{ command: string; egress: string[] } | undefined>;
}
