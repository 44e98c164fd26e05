import { existsSync, realpathSync } from "node:fs";
import { digestOf, isCode, problemOf, SealaneError, type StreamRecord } from "@sealane/records";
import { resolveBase } from "@sealane/repo";
import type { Finding, ReceiptBody, State, Wanted } from "@sealane/store";
import { absolutePath } from "../pin/paths.ts";
import { readJob } from "../pin/terms.ts";
import { Upstream } from "../stream/upstream.ts";
import { type Entry, readEntries } from "./entries.ts";
import { openInput } from "./open.ts";

export interface JobList {
  jobs: Map<string, Wanted>;
  /** What is wrong with the list itself. */
  findings: Finding[];
}

type Resolve = (repo: string, revision: string) => Promise<string>;

const COMMIT_PATTERN = /^([0-9a-f]{40}|[0-9a-f]{64})$/;

/**
 * Reads jobs or records, to ask whether that work is complete. A record's claim of a pass is ignored.
 * There is no `state` if the receipts come from a bundle.
 */
export async function readWantedJobs(file: string, state: State | undefined, signal: AbortSignal): Promise<JobList> {
  const input = openInput(file, signal);
  const list: JobList = { jobs: new Map(), findings: [] };
  const [upstream, resolve] = [new Upstream(), resolveOnce()];
  for await (const entry of readEntries(input.bytes)) {
    if (entry.value) upstream.saw(entry.value);
    try {
      const job = await wantedOf(entry, resolve, state === undefined);
      const first = list.jobs.get(job.id);
      if (first) throw new SealaneError("invalid_input", `id: line ${first.line} has "${job.id}" too. Rename one.`);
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

async function wantedOf(entry: Entry, resolve: Resolve, isForeign: boolean): Promise<Wanted> {
  if (!entry.value) throw new SealaneError("invalid_input", entry.fault);
  const { failure, pinned, receipt: block } = entry.value as Partial<StreamRecord>;
  // The ledger never heard of this failure, so an earlier run's receipt would answer in its place.
  if (isCode(failure?.code) && block?.seq === undefined && (!pinned || failure.stage === "receipt"))
    throw new SealaneError(failure.code, String(failure.message));

  const { job, terms } = readJob(entry.value, digestOf);
  const path = absolutePath(job.repo);
  const repo = existsSync(path) ? realpathSync(path) : undefined;
  // HEAD moves on as work is merged, so a job that names no base accepts any commit of its repository.
  const named = job.base === "HEAD" ? undefined : job.base;
  const base = named && (!repo && COMMIT_PATTERN.test(named) ? named : await resolve(path, named));

  const isInRepo = async (receipt: ReceiptBody): Promise<boolean> => {
    if (!receipt.repo || !receipt.base) return true;
    const isSamePath = receipt.repo === (repo ?? path);
    if (!repo) return isSamePath || receipt.base === base;
    // A path says nothing once the repository has moved, or if the receipt was made on another machine.
    const mayBeSame = isSamePath || isForeign || receipt.origin !== undefined || !existsSync(receipt.repo);
    return mayBeSame && (await resolve(repo, receipt.base).then(Boolean, () => false));
  };
  const { id, task_digest, policy_digest } = terms;
  return { id, task_digest, policy_digest, base, line: entry.line, isInRepo };
}

function resolveOnce(): Resolve {
  const known = new Map<string, Promise<string>>();
  return (repo, revision) => {
    const key = `${repo}\0${revision}`;
    const commit = known.get(key) ?? resolveBase(repo, revision).then((base) => base.commit);
    known.set(key, commit);
    return commit;
  };
}
