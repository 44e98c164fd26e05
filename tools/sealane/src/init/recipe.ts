/** The text of a tracked file at the repository's root. It is all that a recipe may know: it runs nothing there. */
export type ReadTracked = (name: string) => Promise<string | undefined>;

/** How to install and test one kind of project. */
export interface Recipe {
  kind: string;
  test: string;
  setup?: { command: string; egress: string[] } | undefined;
  /** For the config's `sandbox.env`. */
  env?: Record<string, string> | undefined;
}

/** A package index as an `egress` entry and a URL, both without the credentials that it may hold. */
export function indexAt(address: string): { host: string; url: string } {
  const { protocol, hostname, port, origin, pathname } = new URL(address);
  return { host: `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`, url: origin + pathname };
}
