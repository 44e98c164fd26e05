import { resolve } from "node:path";
import { type Digest, SealaneError } from "@sealane/records";
import { resolveBase, runGit, sourceAt } from "@sealane/repo";
import {
  claimsTree,
  type EntryBody,
  evidenceOf,
  type Finding,
  type Receipt,
  receiptsOf,
  type ReplayedLedger,
  whyNotVerified,
} from "@sealane/store";

export interface Tie {
  commit: string;
  id: string;
  seq: number;
  hash: Digest;
  evidence: string | null;
  /** Null if the ledger records no push of this commit, and only its tree and parent match the receipt. */
  pushed: { remote: string; branch: string } | null;
}

interface Commit {
  commit: string;
  tree: string;
  parents: string[];
}

/** Finds the verified receipt behind a commit. Its trailers prove nothing: anyone can copy them. */
export async function tieCommit(
  ledger: ReplayedLedger,
  name: string,
  repo: string | undefined,
): Promise<Tie | Finding> {
  const local = await readCommit(resolve(repo ?? "."), name).catch((error: unknown) => {
    if (repo !== undefined) throw error;
  });
  const push = findPush(ledger, local?.commit ?? name.toLowerCase());
  const isMatch = ({ entry }: Receipt): boolean => entry.tree === local?.tree && local.parents.join() === entry.base;

  let found: Receipt | undefined;
  for (const receipt of receiptsOf(ledger)) {
    if (push ? receipt.hash === push.receipt : claimsTree(receipt.entry) && isMatch(receipt)) found = receipt;
  }
  const commit = local?.commit ?? push?.commit;
  if (!found || !commit || (local && !isMatch(found))) {
    const cause = local
      ? "no verified receipt has its tree and parent"
      : "the ledger records no such push. To match it by its tree, give --repo";
    return { code: "commit_unknown", message: `No receipt stands behind ${name}: ${cause}.` };
  }
  const { seq, hash, entry } = found;
  const problem = whyNotVerified(evidenceOf(ledger, found));
  if (problem) return { ...problem, id: entry.id, seq };
  const pushed = push ? { remote: push.remote, branch: push.branch } : null;
  return { commit, id: entry.id, seq, hash, evidence: entry.evidence, pushed };
}

function findPush(ledger: ReplayedLedger, prefix: string): Extract<EntryBody, { kind: "push" }> | undefined {
  if (!/^[0-9a-f]{7,64}$/.test(prefix)) return undefined;
  let found;
  for (const { entry } of ledger.entries()) {
    if (entry.kind !== "push" || !entry.commit.startsWith(prefix)) continue;
    if (found && found.commit !== entry.commit)
      throw new SealaneError("invalid_usage", `--commit: ${prefix} is ambiguous. Give more digits.`);
    found = entry;
  }
  return found;
}

async function readCommit(repo: string, name: string): Promise<Commit> {
  const { commit, tree } = await resolveBase(repo, name);
  const [header = ""] = (await runGit(["cat-file", "commit", commit], { env: sourceAt(repo).env }))
    .toString()
    .split("\n\n");
  return { commit, tree, parents: header.match(/(?<=^parent )\w+$/gm) ?? [] };
}
