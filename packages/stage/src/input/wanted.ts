import { existsSync, realpathSync } from "node:fs";
import { digestOf, isCode, problemOf, SealaneError, type StreamRecord } from "@sealane/records";
import type { Finding, ReceiptBody, State, Wanted } from "@sealane/store";
import { Batch } from "../pin/batch.ts";
import { absolutePath } from "../pin/paths.ts";
import { readJob } from "../pin/terms.ts";
import { Upstream } from "../stream/upstream.ts";
import { type Entry, readEntries, valueOf } from "./entries.ts";
import { openInput } from "./open.ts";

export interface JobList {
  jobs: Map<string, Wanted>;
  /** What is wrong with the list itself. */
  findings: Finding[];
}

const COMMIT_PATTERN = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/**
 * Reads jobs or records, to ask whether that work is complete. A record's claim of a pass is ignored.
 * There is no `state` if the receipts come from a bundle.
 */
export async function readWantedJobs(file: string, state: State | undefined, signal: AbortSignal): Promise<JobList> {
  const input = openInput(file, signal);
  const list: JobList = { jobs: new Map(), findings: [] };
  const [upstream, batch] = [new Upstream(), new Batch()];
  for await (const entry of readEntries(input.bytes)) {
    if (entry.value) upstream.saw(entry.value);
    try {
      const job = await wantedOf(entry, batch, state === undefined);
      batch.claimId(job.id, entry.line);
      list.jobs.set(job.id, job);
    } catch (error) {
      const { code, message } = problemOf(error);
      list.findings.push({ code, message: `line ${entry.line}: ${message}`, line: entry.line });
    }
  }
  if (list.jobs.size + list.findings.length === 0) {
    throw new SealaneError(
      "invalid_usage",
      "The job list is empty, which shows nothing. Did the tool before this one fail?",
    );
  }
  // A file of records may come from any state. A pipe has a producer, which may have died halfway.
  const problem = state && !input.path ? upstream.problem(state) : undefined;
  if (problem) list.findings.push(problem);
  return list;
}

async function wantedOf(entry: Entry, { baseOf }: Batch, isForeign: boolean): Promise<Wanted> {
  const value = valueOf(entry);
  const { failure, pinned, receipt: block } = value as Partial<StreamRecord>;
  // The ledger never heard of this failure, so an earlier run's receipt would answer in its place.
  if (isCode(failure?.code) && block?.seq === undefined && (!pinned || failure.stage === "receipt"))
    throw new SealaneError(failure.code, String(failure.message));

  const { job, terms } = readJob(value, digestOf);
  const path = absolutePath(job.repo);
  const repo = existsSync(path) ? realpathSync(path) : undefined;
  // HEAD moves on as work is merged, so a job that names no base accepts any commit of its repository.
  const named = job.base === "HEAD" ? undefined : job.base;
  const base = named && (!repo && COMMIT_PATTERN.test(named) ? named : (await baseOf(path, named)).commit);

  const isInRepo = async (receipt: ReceiptBody): Promise<boolean> => {
    if (!receipt.repo || !receipt.base) return true;
    const isSamePath = receipt.repo === (repo ?? path);
    if (!repo) return isSamePath || receipt.base === base;
    // A path says nothing once the repository has moved, or if the receipt was made on another machine.
    const mayBeSame = isSamePath || isForeign || receipt.origin !== undefined || !existsSync(receipt.repo);
    return mayBeSame && (await baseOf(repo, receipt.base).then(Boolean, () => false));
  };
  const { id, task_digest, policy_digest } = terms;
  return { id, task_digest, policy_digest, base, line: entry.line, isInRepo };
}
