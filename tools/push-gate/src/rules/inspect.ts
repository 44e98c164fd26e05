import { clip, MIB, pathMatcher, type PushSettings } from "@sealane/records";
import { MODE, type TreeChange, type TreeEntry, type Trees } from "@sealane/repo";
import type { JobContext } from "@sealane/store";
import type { BaseFacts } from "../base/facts.ts";
import { findBidiControls } from "./bidi.ts";
import { type ChangedContent, COMMIT_MESSAGE, type Finding } from "./finding.ts";
import { findEscapingLinks, type Links } from "./links.ts";
import { findAliases, findUnsafeEntries } from "./paths.ts";
import { findProtected } from "./protected.ts";
import type { SecretSearch } from "./secrets.ts";
import { findTooLarge, findTooManyFiles } from "./sizes.ts";
import { auditWorkflows } from "./workflows.ts";

export interface Subject {
  trees: Trees;
  tree: string;
  /** The commit as git stores it. */
  commitObject: string;
  base: BaseFacts;
  settings: PushSettings;
  secrets: SecretSearch;
}

const PATH_LENGTH = 1000;

/** Every rule, on one commit. */
export async function inspect(subject: Subject, context: Pick<JobContext, "state" | "signal">): Promise<Finding[]> {
  const { trees, base, settings, secrets } = subject;
  const changes = await trees.changes(trees.base.tree, subject.tree);
  const tooMany = findTooManyFiles(changes.length, settings);
  if (tooMany.length > 0) return tooMany;

  const { contents, sizes } = await readContents(trees, changes, settings);
  const isFixture = pathMatcher(settings.allow_fixtures);
  const findings = [
    ...findUnsafeEntries(changes),
    ...findAliases(changes, base.spellings),
    ...findTooLarge(sizes, settings),
    ...findProtected(contents, { ...base, allow: settings.allow }),
    ...findEscapingLinks(base.links, linksAfter(base.links, changes, contents)),
    ...findBidiControls(contents).filter(({ path }) => !isFixture(path)),
    ...(await secrets.inFiles(contents, isFixture)),
    ...(await secrets.inText(subject.commitObject, COMMIT_MESSAGE)),
  ];
  const secretPaths = await secrets.inPaths(changes.filter(({ before }) => !before).map(({ path }) => path));
  const all = [...secretPaths, ...findings];
  const isAllowed = pathMatcher(settings.allow);
  return all.length > 0
    ? withhold(all, secretPaths)
    : auditWorkflows(
        contents.filter(({ path }) => isAllowed(path)),
        context,
      );
}

/** Keeps content only up to the limits, so that memory stays within them. */
async function readContents(
  trees: Trees,
  changes: readonly TreeChange[],
  settings: PushSettings,
): Promise<{ contents: ChangedContent[]; sizes: { path: string; bytes: number }[] }> {
  const room = { before: settings.max_total_mb * MIB, after: settings.max_total_mb * MIB };
  const read = async (entry: TreeEntry | undefined): Promise<Buffer> =>
    (entry && entry.mode !== MODE.submodule && (await trees.read([entry.oid]))[0]) || Buffer.alloc(0);
  const keep = (content: Buffer, side: keyof typeof room): Buffer => {
    if (content.length > room[side]) return Buffer.alloc(0);
    room[side] -= content.length;
    return content;
  };

  const [contents, sizes]: [ChangedContent[], { path: string; bytes: number }[]] = [[], []];
  for (const change of changes) {
    const [before, after] = [await read(change.before), await read(change.after)];
    contents.push({ path: change.path, before: keep(before, "before"), after: keep(after, "after") });
    sizes.push({ path: change.path, bytes: after.length });
  }
  return { contents, sizes };
}

function linksAfter(before: Links, changes: readonly TreeChange[], contents: readonly ChangedContent[]): Links {
  const links = new Map(before);
  for (const [index, { path, after }] of changes.entries()) {
    if (after?.mode === MODE.link) links.set(path, String(contents[index]?.after));
    else links.delete(path);
  }
  return links;
}

/** A path that holds a secret is shown by its number. Any message could name it, as the twin of an alias. */
function withhold(findings: readonly Finding[], secretPaths: readonly Finding[]): Finding[] {
  const numbers = new Map(secretPaths.map(({ path }, index) => [path, index + 1]));
  return findings.map((finding) => ({
    ...finding,
    path: numbers.has(finding.path) ? `(withheld path ${numbers.get(finding.path)})` : clip(finding.path, PATH_LENGTH),
    message: numbers.size > 0 && finding.rule === "path_alias" ? "Collides with another path." : finding.message,
  }));
}
