import { type FolderChanges, parentsOf, type Problem, problemOf, rawOf, type RawPath } from "@sealane/records";
import { type Captured, textOfPath, type Trees } from "@sealane/repo";

const MOST_ROUNDS = 8;

export interface Salvaged extends Captured {
  /** Why the tree lacks a part of what was done. */
  problem?: Problem;
}

/** Captures changes made on `tree`. What no patch can hold is left out and named, so that the rest is not lost with it. */
export async function captureOrSalvage(trees: Trees, tree: string, changes: FolderChanges): Promise<Salvaged> {
  const capture = (part: FolderChanges): Promise<Captured> => trees.capture(trees.base.tree, part, tree);
  let first: Problem | undefined;
  const partial = (kept: string): Problem | undefined =>
    first && { code: first.code, message: `${first.message} ${kept} in dispatch.patch, which start_from accepts.` };

  for (let round = 0; round < MOST_ROUNDS; round++) {
    try {
      return { ...(await capture(changes)), ...(first && { problem: partial("The rest of the work is") }) };
    } catch (error) {
      if (problemOf(error).code !== "unsupported_change") throw error;
      first ??= problemOf(error);
      const { cause } = error as Error;
      if (!Array.isArray(cause)) break;
      changes = without(new Set(cause as RawPath[]), changes);
    }
  }
  // The cause is spread over many new files, as a folder of dependencies is.
  const tracked = new Set((await trees.list(tree)).map(({ path }) => path));
  const written = changes.written.filter((path) => tracked.has(textOfPath(rawOf(path))));
  return { ...(await capture({ ...changes, written })), problem: partial("The work on tracked files is") };
}

function without(refused: Set<RawPath>, changes: FolderChanges): FolderChanges {
  const isKept = (bytes: Buffer): boolean =>
    ![rawOf(bytes), ...parentsOf(rawOf(bytes))].some((path) => refused.has(path));
  return { ...changes, removed: changes.removed.filter(isKept), written: changes.written.filter(isKept) };
}
