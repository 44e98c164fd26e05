import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SealaneError } from "@sealane/records";
import { runGit, type Trees, tryGit } from "@sealane/repo";
import { isTreeOnBase } from "../commit/commit-text.ts";
import type { Connection, RemoteRefs } from "./connection.ts";

export interface Delivery {
  connection: Connection;
  /** The private repository that keeps what is fetched. The jobs of one base share it. */
  fetched: Trees;
  branch: string;
  tree: string;
  /** With `--push .` nothing leaves the repository, so the base need be on no branch. */
  isOwnRepo: boolean;
}

const USUAL_DEFAULTS = ["refs/heads/main", "refs/heads/master"];

/** Throws unless the branch may be created. If it already holds this base and tree, gives that commit. */
export async function checkDestination(delivery: Delivery): Promise<string | undefined> {
  const refs = await delivery.connection.list(delivery.fetched.gitEnv);
  refuseDefaultBranch(delivery, refs);
  const existing = await findExisting(delivery, refs);
  if (!existing && !delivery.isOwnRepo) await requireBase(delivery, refs);
  return existing;
}

/** Creates the branch at a commit that `own` holds, unless the same work is there. `own` lies over `fetched`, so git sends only what is new. */
export async function deliver(
  delivery: Delivery,
  commit: string,
  own: Trees,
): Promise<{ commit: string; pushed: boolean }> {
  const { connection, branch, fetched } = delivery;
  const existing = await checkDestination(delivery);
  if (existing) return { commit: existing, pushed: false };

  const result = await connection.create(`refs/heads/${branch}`, commit, own.gitEnv);
  if (result.exitCode === 0) return { commit, pushed: true };
  if (result.stderr.includes("(branch is currently checked out)")) throw checkedOut(branch);

  // Someone may have created the branch meanwhile, or only the reply was lost.
  const refs = await connection.list(fetched.gitEnv).catch(() => undefined);
  const arrived = refs && (await findExisting(delivery, refs));
  if (!arrived) throw connection.failure(result);
  return { commit: arrived, pushed: arrived === commit };
}

function refuseDefaultBranch({ branch, connection }: Delivery, { head }: RemoteRefs): void {
  const defaults = head ? [head] : USUAL_DEFAULTS;
  if (hasWorkTree(connection) || !defaults.includes(`refs/heads/${branch}`)) return;
  throw new SealaneError(
    "default_branch",
    `${branch} is the default branch of ${connection.address.shown}. Give the job another branch, and merge that.`,
  );
}

async function findExisting(delivery: Delivery, { tips, head }: RemoteRefs): Promise<string | undefined> {
  const { branch, connection, fetched, tree } = delivery;
  const ref = `refs/heads/${branch}`;
  const tip = tips.get(ref);
  if (tip) {
    const read = async (): Promise<string> =>
      String((await tryGit(["cat-file", "commit", tip], { env: fetched.gitEnv })).stdout);
    const commitObject = (await read()) || (await connection.fetch([ref], fetched.gitEnv).then(read));
    if (isTreeOnBase(commitObject, tree, fetched.base.commit)) return tip;
    if (head === ref) throw checkedOut(branch);
  }
  const inTheWay = tip
    ? ref
    : [...tips.keys()].find((name) => name.startsWith(`${ref}/`) || ref.startsWith(`${name}/`));
  if (!inTheWay) return undefined;
  throw new SealaneError(
    "branch_exists",
    `${connection.address.shown} has ${inTheWay}, with other work. Delete it there, or give the job another branch.`,
  );
}

/** Fetches no more than it takes to tell: nothing, then the default branch, then the rest. */
async function requireBase({ connection, fetched }: Delivery, { tips, head }: RemoteRefs): Promise<void> {
  const { base, gitEnv: env } = fetched;
  if ([...tips.values()].includes(base.commit)) return;
  const input = Buffer.from([base.commit, ...[...tips.values()].map((tip) => `^${tip}`), ""].join("\n"));
  const isReached = async (): Promise<boolean> =>
    (await runGit(["rev-list", "--ignore-missing", "--max-count=1", "--stdin"], { env, input })).length === 0;
  if (await isReached()) return;

  // git tells the remote what it has by its refs.
  writeFileSync(join(env.GIT_DIR ?? "", "refs/heads/base"), `${base.commit}\n`);
  for (const refs of [head ? [head] : [], [...tips.keys()].filter((name) => !name.endsWith("^{}"))]) {
    if (refs.length > 0 && (await connection.fetch(refs, env).then(isReached))) return;
  }
  throw new SealaneError(
    "base_not_on_remote",
    `No branch or tag of ${connection.address.shown} holds the base ${base.commit}. Push the base yourself first.`,
  );
}

function hasWorkTree({ address }: Connection): boolean {
  return address.isLocal && existsSync(join(address.url, ".git"));
}

function checkedOut(branch: string): SealaneError {
  return new SealaneError(
    "branch_checked_out",
    `${branch} is checked out, and push-gate never touches a work tree. Give the job another branch.`,
  );
}
