import { LIMITS, rawOf, type RawPath } from "@sealane/records";
import { gitFailure, tryGit } from "../git.ts";
import type { Forest } from "../objects/forest.ts";
import { isFileMode } from "../objects/format.ts";
import type { ObjectStore } from "../objects/store.ts";
import { Workbench } from "../objects/workbench.ts";
import { childOf, fitsInTree, foldersAbove, joinWithNul, splitAtNul } from "../paths.ts";
import { type Content, placeFile, TOO_LARGE, unsupported } from "./files.ts";

/** The .gitignore or .gitattributes files that bear on some paths. What they mean is left to git. */
export type Rules = Map<RawPath, Content>;

export function gatherRules(
  name: ".gitignore" | ".gitattributes",
  paths: Iterable<RawPath>,
  read: (path: RawPath) => Content | undefined,
): Rules {
  const rules: Rules = new Map();
  let bytes = 0;
  for (const folder of foldersAbove(paths)) {
    const path = childOf(folder, name);
    const file = fitsInTree(path) ? read(path) : undefined;
    if (file && (bytes += file.content.length) > LIMITS.patchBytes) throw unsupported([path], TOO_LARGE);
    // git does not follow a link to its rules.
    if (file && isFileMode(file.mode)) rules.set(path, file);
  }
  return rules;
}

/** The `read` for the rules that a tree holds. */
export function rulesIn(forest: Forest, tree: string): (path: RawPath) => Content | undefined {
  return (path) => {
    const entry = forest.leaf(tree, path);
    return entry && isFileMode(entry.mode) ? { ...entry, content: forest.objects.read(entry.oid) } : undefined;
  };
}

export function mentions(rules: Rules, words: RegExp): boolean {
  return [...rules.values()].some(({ content }) => words.test(rawOf(content)));
}

export async function findIgnored(
  objects: ObjectStore,
  rules: Rules,
  paths: readonly RawPath[],
): Promise<Set<RawPath>> {
  if (rules.size === 0) return new Set();
  const bench = new Workbench(objects, []);
  for (const [path, file] of rules) placeFile(bench.folder, path, file);
  const args = ["check-ignore", "--no-index", "-z", "--stdin"];
  // The prefix keeps a name that starts with a colon from being read as pathspec magic.
  const input = joinWithNul(paths.map((path) => `./${path}`));
  const result = await tryGit(args, { ...bench.options, env: { ...bench.options.env, GIT_FLUSH: "0" }, input });
  if (result.exitCode !== 0 && result.exitCode !== 1) throw gitFailure(args, result);
  return new Set(splitAtNul(result.stdout).map((path) => path.slice("./".length)));
}
