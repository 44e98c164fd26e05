import { resolve } from "node:path";
import { type Grade, gradeJob } from "@sealane/judge";
import { BUILD, kindOf, type PassedBlocks, type PinnedJob, type Problem, problemOf } from "@sealane/records";
import type { Session } from "@sealane/stage";
import { evidenceOf, type Receipt, type ReplayedLedger, type State } from "@sealane/store";

export interface Regrading {
  ledger: ReplayedLedger;
  /** An empty state, so that no cached snapshot, setup or verdict serves, and the real one stays as it is. */
  workshop: State;
  session: Session;
  repo: string | undefined;
  isBundle: boolean;
}

/** Rebuilds a verified receipt's tree from base and patch, and runs its tests again. */
export async function regrade(receipt: Receipt, setting: Regrading): Promise<Problem | undefined> {
  const { ledger, workshop, session } = setting;
  const { pinned, blocks } = evidenceOf(ledger, receipt).chain;
  const { dispatch, grade } = blocks as PassedBlocks;
  const job = jobToRun(pinned?.job as PinnedJob, setting);
  for (const file of receipt.entry.files) workshop.objects.put(ledger.state.objects.get(file));

  const note = (message: string): void => session.note(`${job.id}: ${message}`);
  let again: Partial<Grade>;
  try {
    again = await gradeJob(
      { job, state: workshop, fresh: true, signal: session.signal, note, live: () => undefined },
      dispatch,
    );
  } catch (error) {
    session.signal.throwIfAborted();
    again = { problem: problemOf(error) };
  }
  const sealane = receipt.entry.origin?.sealane ?? receipt.entry.sealane;
  return (
    again.problem && explain(again.problem, again.fields?.environment === grade.environment && sealane === BUILD.code)
  );
}

function jobToRun(job: PinnedJob, { repo, isBundle }: Regrading): PinnedJob {
  const moved =
    repo === undefined ? job : { ...job, repo: resolve(repo), private_paths: [...job.private_paths, job.repo] };
  if (!isBundle) return moved;
  // Someone else wrote this job, so it gets none of this machine's folders or variables, and reaches no host.
  return {
    ...moved,
    sandbox: { ...job.sandbox, mounts: [] },
    setup: job.setup && { ...job.setup, env: [], egress: [] },
  };
}

function explain({ code, message }: Problem, isSameEnvironment: boolean): Problem {
  if (code === "stage_mismatch" || code === "patch_rejected") {
    return {
      code: "regrade_tree_mismatch",
      message: "The base and the patch do not give the tree that the receipt names. Do not trust it.",
    };
  }
  if (kindOf(code) !== "fail") return { code, message };
  const cause = `${code}: ${message}`;
  return isSameEnvironment
    ? {
        code: "regrade_mismatch",
        message: `It fails now in the same environment, so a test is flaky or the verdict was false. ${cause}`,
      }
    : {
        code: "regrade_environment_changed",
        message: `The evidence is intact, but the sandbox, toolchain, setup or Sealane has changed, and it fails now. ${cause}`,
      };
}
