import type { Finding } from "./finding.ts";
import { fold } from "./spelling.ts";

/** The target of every link in a tree, by path. */
export type Links = ReadonlyMap<string, string>;

// Names along the way. A loop runs into this, and no honest link comes near it.
const MAX_STEPS = 256;
const MAX_TARGET = 4096;
const ABSOLUTE = /^([/\\]|[a-z]:)/i;

/** Follows a path through the links of a tree. Gives nothing if it leaves the tree, enters .git or never ends. */
export function resolverOf(links: Links): (path: string) => string | undefined {
  const folded = new Map([...links].map(([path, target]) => [fold(path), target]));
  return (path) => {
    const walked: string[] = [];
    const ahead = path.split("/").toReversed();
    for (let steps = 0, name = ahead.pop(); name !== undefined; name = ahead.pop()) {
      if (++steps + ahead.length > MAX_STEPS) return undefined;
      if (name === "" || name === ".") continue;
      if (name === "..") {
        if (walked.pop() === undefined) return undefined;
        continue;
      }
      if (fold(name) === ".git") return undefined;
      const here = [...walked, name].join("/");
      const target = links.get(here) ?? folded.get(fold(here));
      if (target === undefined) walked.push(name);
      else if (target.length > MAX_TARGET || ABSOLUTE.test(target)) return undefined;
      else ahead.push(...target.split(/[/\\]/).toReversed());
    }
    return walked.join("/");
  };
}

/** A new link can also turn an untouched one outwards, so all of them are followed. */
export function findEscapingLinks(before: Links, after: Links): Finding[] {
  const [resolveBefore, resolveAfter] = [resolverOf(before), resolverOf(after)];
  return [...after]
    .filter(([path]) => resolveAfter(path) === undefined)
    .filter(([path, target]) => before.get(path) !== target || resolveBefore(path) !== undefined)
    .map(([path]) => ({ rule: "link_escape", path, message: "This link leaves the tree, enters .git or loops." }));
}
