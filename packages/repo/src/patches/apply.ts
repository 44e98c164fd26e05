import { bytesOf, clip, LIMITS, listSome, type RawPath, SealaneError } from "@sealane/records";
import { TOO_LARGE } from "../folders/files.ts";
import { gitFailure, tryGit } from "../git.ts";
import type { Edit, Entry, Forest } from "../objects/forest.ts";
import { isFileMode, MODE } from "../objects/format.ts";
import { Workbench } from "../objects/workbench.ts";
import { fitsInTree, textOfPath } from "../paths.ts";
import { applyExactParts } from "./exact.ts";
import { headersOf, textOfPatch, withoutPrefix } from "./text.ts";

const rejected = (cause: string): SealaneError =>
  new SealaneError("patch_rejected", `The patch does not apply: ${cause}`);

export async function applyPatch(forest: Forest, tree: string, patch: Uint8Array): Promise<string> {
  const text = textOfPatch(patch, (name) => {
    const entry = forest.leaf(tree, withoutPrefix(name)) ?? forest.leaf(tree, name);
    return entry !== undefined && isFileMode(entry.mode) && forest.objects.read(entry.oid).includes("\r\n");
  });
  if (text.trim() === "") return tree;
  // git passes over this line in a plain diff, which would lose the file in silence.
  const [omitted] = /(?<![^\n])Binary files [^\n]* differ(?=\n)/.exec(text) ?? [];
  if (omitted) throw misfit(omitted);
  const sizes = [...text.matchAll(/\nGIT binary patch\n(?:literal|delta) (\d+)/g)].map(([, size]) => Number(size));
  if (sizes.reduce((sum, size) => sum + size, 0) > LIMITS.patchBytes) throw rejected(TOO_LARGE);
  const { edits, rest } = applyExactParts(forest, tree, text);
  const outcome = rest === "" ? [] : await applyText(forest, tree, rest);
  if (typeof outcome === "string") throw misfit(outcome);
  const result = forest.edit(tree, [...edits, ...outcome]);
  // git has not seen every part, so one new file may have taken the place of another, or of its folder.
  const [displaced] = edits.find(([path, node]) => forest.leaf(result, path)?.oid !== node?.oid) ?? [];
  if (displaced) throw misfit(`${textOfPath(displaced)}: another of its files is in the way`);
  return result;
}

function misfit(report: string): SealaneError {
  const cause = report.replace(/^(error|fatal): | \(allow with "--allow-empty"\)/gm, "").replaceAll("\n", "; ");
  return rejected(`${clip(cause, 2000)}. Make it again with git diff --binary, against the job's base.`);
}

/** The edits that a patch makes, or git's reason for refusing it. */
async function applyText(forest: Forest, tree: string, text: string): Promise<Edit[] | string> {
  const { pairs, moved } = headersOf(text);
  const prefixed = hasPrefixes(forest, tree, pairs);
  const named = pairs.flat().map((name) => (prefixed ? withoutPrefix(name) : name));
  const affected = (path: RawPath): Entry[] => forest.leaves(forest.reach(tree, path));
  const args = ["apply", "--cached", "--whitespace=nowarn", prefixed ? "-p1" : "-p0"];

  async function applyOver(entries: readonly Entry[]): Promise<Edit[] | string> {
    const before = new Map(entries.map((entry) => [entry.path, entry]));
    const bench = new Workbench(forest.objects, [...before.values()]);
    // A few bytes of binary delta can ask for any amount of memory.
    const env = { ...bench.options.env, GIT_ALLOC_LIMIT: "1g" };
    const result = await tryGit(args, { ...bench.options, env, input: bytesOf(text) });
    // git aborts on some broken headers, such as a new file's that lacks its mode.
    if (/Assertion .* failed|^BUG: /m.test(result.stderr)) return "git cannot read its headers";
    if (result.exitCode === undefined || /No space left|quota exceeded/.test(result.stderr))
      throw gitFailure(args, result);
    if (result.exitCode !== 0) return result.stderr;
    const after = new Map(bench.entries().map((entry) => [entry.path, entry]));
    const set = [...after.values()].filter(
      ({ path, mode, oid }) => before.get(path)?.oid !== oid || before.get(path)?.mode !== mode,
    );
    refuseStrays(set.filter(({ path }) => !fitsInTree(path)).map(({ path }) => path));
    if (set.some(({ path }) => affected(path).some((entry) => !before.has(entry.path)))) return "a file is in the way";
    const removed = [...before.keys()].filter((path) => !after.has(path));
    return [...removed.map((path): Edit => [path]), ...set.map((entry): Edit => [entry.path, entry])];
  }

  // git would take an absolute path's first slash for a prefix, and so write somewhere that nobody meant.
  const absolute = pairs.map((pair) => pair.at(-1) ?? "").filter((name) => name.startsWith("/") && moved.length === 0);
  refuseStrays(absolute);
  // Only a patch that fails on the files that it seems to name pays for an index of the whole tree.
  const outcome = await applyOver([...new Set([...named, ...moved])].flatMap(affected));
  return typeof outcome === "string" ? applyOver(affected("")) : outcome;
}

/** Whether names start with a folder that is no part of the path, as a/ and b/ are. */
function hasPrefixes(forest: Forest, tree: string, pairs: readonly RawPath[][]): boolean {
  const tops = pairs.map((pair) => pair.map((name) => name.split("/", 1)[0]!));
  if (tops.some(([old, next]) => (old === "a" && next === "b") || (next ?? old) === ".")) return true;
  if (tops.some(([old, next]) => old === next)) return false;
  const names = pairs.flatMap((pair) => pair.slice(-1));
  if (names.some((name) => !name.includes("/"))) return false;
  const existing = (paths: RawPath[]): number => paths.filter((path) => forest.leaf(tree, path)).length;
  const lead = existing(names.map(withoutPrefix)) - existing(names);
  const isOwnFolder = (name = ""): boolean => !/^[ab]?$/.test(name) && forest.reach(tree, name)?.mode === MODE.folder;
  return lead === 0 || tops.every(({ length }) => length === 1)
    ? !tops.some((pair) => isOwnFolder(pair.at(-1)))
    : lead > 0;
}

function refuseStrays(paths: readonly RawPath[]): void {
  if (paths.length === 0) return;
  throw rejected(`${listSome(paths.map(textOfPath))} is no path inside a repository. Give paths from its top folder.`);
}
