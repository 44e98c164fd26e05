import { jsonOrNothing } from "@sealane/records";

/** One key of a package.json. A file that cannot be read has none, and the package manager will say why. */
export function manifestKey(text: string, key: string): object {
  return Object(Object(jsonOrNothing(text.trim()))[key]);
}

export function scriptsOf(text: string): Map<string, string> {
  return new Map(Object.entries(manifestKey(text, "scripts")).map(([name, script]) => [name, String(script)]));
}

/** The scripts that run when this one is asked for, in their order. */
export function withHooks(name: string): [before: string, own: string, after: string] {
  return [`pre${name}`, name, `post${name}`];
}
