import type { Digest, Problem } from "@sealane/records";
import type { Receipt, ReceiptBody } from "../ledger/entry.ts";
import { Examiner } from "../receipts/evidence.ts";
import { type Expected, whyNotVerified } from "../receipts/verified.ts";
import type { ReplayedLedger } from "./chain-audit.ts";
import type { Finding } from "./diagnose.ts";
import { evidenceOf, latestReceipts } from "./receipts.ts";

/** A job that the operator asks about. */
export interface Wanted extends Omit<Expected, "isSameRepo" | "grade"> {
  line: number;
  isInRepo(receipt: ReceiptBody): Promise<boolean>;
}

export interface Verdict {
  id: string;
  line: number;
  receipt: { seq: number; hash: Digest } | null;
  problem: Problem | undefined;
}

const NO_RECEIPT: Problem = { code: "receipt_missing", message: "It has no receipt. Run the job." };

/** Puts each job's latest receipt to the predicate. `doctor --jobs` and `receipt close` both decide by this. */
export async function judgeCompletion(ledger: ReplayedLedger, jobs: ReadonlyMap<string, Wanted>): Promise<Verdict[]> {
  const examiner = new Examiner(ledger.state.objects);
  const verdicts = new Map<string, Verdict>();
  const inOwnRepo = new Set<string>();
  const judge = (job: Wanted, receipt: Receipt, isSameRepo: boolean): Verdict => ({
    id: job.id,
    line: job.line,
    receipt: { seq: receipt.seq, hash: receipt.hash },
    problem: whyNotVerified(evidenceOf(ledger, receipt, examiner), { ...job, isSameRepo }),
  });

  for (const receipt of latestReceipts(ledger)) {
    const job = jobs.get(receipt.entry.id);
    if (!job) continue;
    const isSameRepo = await job.isInRepo(receipt.entry);
    if (isSameRepo) inOwnRepo.add(job.id);
    // A namesake in another repository only explains why a job has no receipt of its own.
    if (isSameRepo || !inOwnRepo.has(job.id)) verdicts.set(job.id, judge(job, receipt, isSameRepo));
  }
  return [...jobs.values()].map(({ id, line }) => verdicts.get(id) ?? { id, line, receipt: null, problem: NO_RECEIPT });
}

export function findingsAgainst(verdicts: readonly Verdict[]): Finding[] {
  return verdicts.flatMap(({ id, line, receipt, problem }) =>
    problem ? [{ code: problem.code, message: `Job ${id}: ${problem.message}`, id, line, seq: receipt?.seq }] : [],
  );
}
