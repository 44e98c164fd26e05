import { setImmediate as breathe } from "node:timers/promises";
import type { Chain, Digest, Problem } from "@sealane/records";
import { type JobList, readWantedJobs } from "@sealane/stage";
import {
  auditChain,
  auditObjects,
  evidenceOf,
  Examiner,
  type Finding,
  judgeCompletion,
  type Receipt,
  receiptsOf,
  refuseFindings,
  type ReplayedLedger,
  type State,
  trustedKeys,
  whyNotVerified,
} from "@sealane/store";
import { selectLatest } from "../select.ts";
import { type Row, rowOf } from "./row.ts";

export interface Report {
  /** Those that need attention come first. */
  jobs: Row[];
  /** What is wrong with the ledger, its objects or the job list. */
  findings: Finding[];
  /** Where the gravest of them lies. */
  faulty: "ledger" | "objects" | "list" | undefined;
  ledger: ReplayedLedger;
  /** A row is small, so that a large ledger fits in memory. This reads the rest. */
  chainOf(job: Row): Chain;
  /** The branch that each receipt was last pushed to. */
  branches: Map<Digest, string>;
}

interface Selection {
  jobs?: string | undefined;
  id?: string[] | undefined;
}

const ROWS_BETWEEN_SIGNALS = 256;
const NO_CHAIN: Chain = { blocks: {} };

/** Checks the evidence as doctor does, and puts the latest receipt of each selected job to the predicate. */
export async function gather(state: State, selection: Selection, signal: AbortSignal): Promise<Report> {
  // First, since the tool that writes the list may still be appending.
  const list = selection.jobs === undefined ? undefined : await readWantedJobs(selection.jobs, state, signal);
  const ledger = auditChain(state, { keys: trustedKeys() });
  const faults = ledger.findings.filter(({ code }) => code !== "nothing_recorded");
  if (!list && faults.length === 0) refuseFindings(ledger.findings);
  const bySource = { ledger: faults, objects: await auditObjects(ledger, signal), list: list?.findings ?? [] };

  const examiner = new Examiner(state.objects);
  const examine = (receipt: Receipt): { chain: Chain; problem: Problem | undefined } => {
    const evidence = evidenceOf(ledger, receipt, examiner);
    // Whoever altered a ledger may have written its blocks too.
    return { chain: evidence.isAnchored ? evidence.chain : NO_CHAIN, problem: whyNotVerified(evidence) };
  };

  const jobs: Row[] = [];
  const selected = list ? await ofBatch(ledger, list) : ofLedger(ledger, selection.id, faults);
  for (const { id, receipt, problem } of selected) {
    const found = receipt && examine(receipt);
    jobs.push(rowOf(id, receipt, found?.chain ?? NO_CHAIN, problem ?? found?.problem));
    if (jobs.length % ROWS_BETWEEN_SIGNALS === 0) await breathe(undefined, { signal });
  }
  return {
    jobs: jobs.toSorted((a, b) => Number(a.verdict === "verified") - Number(b.verdict === "verified")),
    findings: Object.values(bySource).flat(),
    faulty: (["ledger", "objects", "list"] as const).find((source) => bySource[source].length > 0),
    ledger,
    chainOf: ({ receipt }) => (receipt ? examine(receipt).chain : NO_CHAIN),
    branches: faults.length > 0 ? new Map() : branchesOf(ledger),
  };
}

interface Selected {
  id: string;
  receipt?: Receipt | undefined;
  problem?: Problem | undefined;
}

function* ofLedger(ledger: ReplayedLedger, ids: string[] | undefined, faults: Finding[]): Generator<Selected> {
  // In a broken ledger, a receipt that cannot be found is no mistake in `--id`.
  const wanted = ids && new Set(ids);
  for (const receipt of selectLatest(ledger, faults.length > 0 ? undefined : ids)) {
    if (wanted?.has(receipt.entry.id) !== false) yield { id: receipt.entry.id, receipt };
  }
}

async function ofBatch(ledger: ReplayedLedger, { jobs }: JobList): Promise<Selected[]> {
  const verdicts = await judgeCompletion(ledger, jobs);
  const found = new Map<number | undefined, Receipt | undefined>(
    verdicts.map(({ receipt }) => [receipt?.seq, undefined]),
  );
  for (const receipt of receiptsOf(ledger)) if (found.has(receipt.seq)) found.set(receipt.seq, receipt);
  return verdicts.map(({ id, receipt, problem }) => ({
    id,
    problem,
    // A receipt for another prompt, base or repository says nothing of this job's cost or change.
    receipt: problem?.code.endsWith("_mismatch") ? undefined : found.get(receipt?.seq),
  }));
}

function branchesOf(ledger: ReplayedLedger): Map<Digest, string> {
  const branches = new Map<Digest, string>();
  for (const { entry } of ledger.entries()) if (entry.kind === "push") branches.set(entry.receipt, entry.branch);
  return branches;
}
