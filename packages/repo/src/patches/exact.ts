import { bytesOf, rawOf, type RawPath } from "@sealane/records";
import type { Edit, Forest } from "../objects/forest.ts";
import { isFileMode } from "../objects/format.ts";
import { fitsInTree } from "../paths.ts";
import { headersOf, withoutPrefix } from "./text.ts";

const SECTION_START = /(?<=\n)(?=diff --git )/;
const IN_PLACE = /^diff --git "?a\/[^\n]+\nindex ([\da-f]{7,})\.\.([\da-f]{7,}) \d+\n--- [^\n]+\n\+\+\+ "?b\/[^\n]+\n/;
const NEW_FILE =
  /^diff --git "?a\/[^\n]+\nnew file mode (100644|100755)\nindex 0{7,}\.\.([\da-f]{7,})\n--- \/dev\/null\n\+\+\+ "?b\/[^\n]+\n/;
const HUNK = /^@@ -(\d+)(?:,(\d+))? \+\d+(?:,(\d+))? @@/;

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/**
 * Applies the parts of a patch that add or edit one text file and whose result has the hash that they state, and leaves
 * the rest to git. It spares most jobs a process, and `git apply` takes quadratic time over a file's hunks.
 */
export function applyExactParts(forest: Forest, tree: string, text: string): { edits: Edit[]; rest: string } {
  const sections = text.split(SECTION_START).map((section) => {
    const { pairs, moved } = headersOf(section);
    return { section, paths: new Set([...pairs.flat().map(withoutPrefix), ...moved]) };
  });
  const mentions = new Map<RawPath, number>();
  for (const { paths } of sections) for (const path of paths) mentions.set(path, (mentions.get(path) ?? 0) + 1);

  const edits: Edit[] = [];
  const left = sections.filter(({ section, paths }) => {
    const [path = ""] = paths;
    const edit = paths.size === 1 && mentions.get(path) === 1 && editOf(forest, tree, path, section);
    if (edit) edits.push(edit);
    return !edit;
  });
  // A hunk that has lost its header is git's to refuse.
  const isProse = (section: string): boolean => !linesOf(section).some((line) => HUNK.test(line));
  const isDone = edits.length > 0 && left.every(({ section, paths }) => paths.size === 0 && isProse(section));
  return { edits, rest: isDone ? "" : left.map(({ section }) => section).join("") };
}

/** What a section's header says of its file. */
interface Claim {
  header: string;
  mode: string;
  old: string;
  newOid: string;
}

function editOf(forest: Forest, tree: string, path: RawPath, section: string): Edit | undefined {
  const claim = inPlace(forest, tree, path, section) ?? newFile(forest, tree, path, section);
  if (!claim) return undefined;
  const result = applyHunks(linesOf(claim.old), linesOf(section.slice(claim.header.length)));
  if (result === undefined) return undefined;
  const oid = forest.objects.write("blob", bytesOf(result));
  return oid.startsWith(claim.newOid) ? [path, { mode: claim.mode, oid }] : undefined;
}

function inPlace(forest: Forest, tree: string, path: RawPath, section: string): Claim | undefined {
  const [header, oldOid = "", newOid = ""] = IN_PLACE.exec(section) ?? [];
  const entry = forest.leaf(tree, path);
  if (!header || !entry?.oid.startsWith(oldOid) || !isFileMode(entry.mode)) return undefined;
  return { header, mode: entry.mode, old: rawOf(forest.objects.read(entry.oid)), newOid };
}

function newFile(forest: Forest, tree: string, path: RawPath, section: string): Claim | undefined {
  const [header, mode = "", newOid = ""] = NEW_FILE.exec(section) ?? [];
  return header && fitsInTree(path) && !forest.reach(tree, path) ? { header, mode, old: "", newOid } : undefined;
}

/** Undefined unless each hunk fits exactly where it says. */
function applyHunks(old: readonly string[], patch: readonly string[]): string | undefined {
  const result: string[] = [];
  let [used, at] = [0, 0];
  for (let hunk = HUNK.exec(patch[at] ?? ""); hunk; hunk = HUNK.exec(patch[at] ?? "")) {
    let [toTake, toGive] = [Number(hunk[2] ?? 1), Number(hunk[3] ?? 1)];
    const start = Number(hunk[1]) - Math.sign(toTake);
    if (start < used || start > old.length) return undefined;
    while (used < start) result.push(old[used++]!);
    for (at++; toTake > 0 || toGive > 0; at++) {
      const line = patch[at] ?? "";
      const lacksEnd = patch[at + 1]?.startsWith("\\");
      const body = line.slice(1, lacksEnd ? -1 : undefined);
      if (lacksEnd) at++;
      if (!/^[ +-]/.test(line)) return undefined;
      if (line[0] !== "+" && (toTake-- === 0 || old[used++] !== body)) return undefined;
      if (line[0] !== "-" && toGive-- === 0) return undefined;
      if (line[0] !== "-") result.push(body);
    }
  }
  const hasMore = patch.slice(at).some((line) => line.startsWith("@@ -"));
  return hasMore ? undefined : result.join("") + old.slice(used).join("");
}
