import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { EXIT_CODES, kindOf, problemOf } from "@sealane/records";
import { type JobList, readWantedJobs, type Session } from "@sealane/stage";
import {
  auditChain,
  auditObjects,
  evidenceOf,
  type Finding,
  latestReceipts,
  receiptsOf,
  State,
  whyNotVerified,
  findingsAgainst,
  judgeCompletion,
  openBundle,
  removeFolder,
  type ReplayedLedger,
  type Trust,
} from "@sealane/store";
import { tieCommit } from "./commit.ts";
import { type DoctorArguments, trustOf } from "./options.ts";
import { regrade } from "./regrade.ts";

/** The number of a ledger line. */
type Seq = number;

/** One run of doctor: a record a finding, then a summary. */
export class Examination {
  readonly #args: DoctorArguments;
  readonly #session: Session;
  readonly #summary: Record<string, unknown> = { receipts: 0, head: null };
  readonly #temporary: string[] = [];
  #findings = 0;
  #exitCode = 0;

  constructor(args: DoctorArguments, session: Session) {
    this.#args = args;
    this.#session = session;
  }

  async run(): Promise<number> {
    try {
      await this.#checkAll();
    } catch (error) {
      const problem = problemOf(error);
      if (this.#session.signal.aborted || kindOf(problem.code) === "input") throw error;
      await this.#report([problem]);
    } finally {
      for (const folder of this.#temporary) removeFolder(folder);
    }
    await this.#session.write({ ok: this.#findings === 0, findings: this.#findings, ...this.#summary });
    return this.#exitCode;
  }

  async #checkAll(): Promise<void> {
    // First, since the tool that writes the list may still be appending, or making the key.
    const list = await this.#readJobList();
    const ledger = await this.#checkChain(trustOf(this.#args));
    await this.#report(await auditObjects(ledger, this.#session.signal));
    // The entries of a ledger that departs from its anchor prove nothing. An empty one still shows what is missing.
    if (ledger.findings.some(({ code }) => code !== "nothing_recorded")) return;
    const ofJobs = list && (await this.#checkJobs(ledger, list));
    const ofCommit = this.#args.commit ? await this.#checkCommit(ledger, this.#args.commit) : undefined;
    if (this.#args.regrade)
      await this.#regrade(ledger, ofJobs || ofCommit ? [...(ofJobs ?? []), ...(ofCommit ?? [])] : undefined);
  }

  async #readJobList(): Promise<JobList | undefined> {
    const { jobs, bundle } = this.#args;
    if (jobs === undefined) return undefined;
    const list = await readWantedJobs(jobs, bundle ? undefined : await this.#session.state(), this.#session.signal);
    await this.#report(list.findings);
    return list;
  }

  async #checkChain(trust: Trust): Promise<ReplayedLedger> {
    const session = this.#session;
    const ledger = this.#args.bundle
      ? await openBundle(this.#args.bundle, this.#makeFolder(), trust, session.signal)
      : auditChain(await session.state(), trust);
    const { counts, last, position, findings } = ledger;
    Object.assign(this.#summary, {
      receipts: counts.receipts,
      head: last?.hash ?? null,
      entries: last?.entry.seq ?? 0,
      reanchors: counts.reanchors,
    });
    await this.#report(findings);

    if (position?.unfinished) session.note("A write is under way or was cut short. The next writer finishes it.");
    if (findings.length === 0 && !position?.anchor && !trust.head) {
      session.note("There is no anchor here, so a ledger that was cut short would pass. Give --expect-chain-head.");
    }
    return ledger;
  }

  async #checkJobs(ledger: ReplayedLedger, { jobs }: JobList): Promise<Seq[]> {
    const verdicts = await judgeCompletion(ledger, jobs);
    const findings = findingsAgainst(verdicts);
    Object.assign(this.#summary, { jobs: jobs.size, verified: jobs.size - findings.length });
    await this.#report(findings);
    return verdicts.flatMap(({ receipt, problem }) => (receipt && !problem ? [receipt.seq] : []));
  }

  async #checkCommit(ledger: ReplayedLedger, name: string): Promise<Seq[]> {
    const result = await tieCommit(ledger, name, this.#args.repo);
    if ("code" in result) await this.#report([result]);
    else this.#summary.commit = result;
    return "code" in result ? [] : [result.seq];
  }

  /** Regrades the receipts that --jobs or --commit found, or else every job's latest. */
  async #regrade(ledger: ReplayedLedger, chosen: Seq[] | undefined): Promise<void> {
    const { repo, bundle } = this.#args;
    const hidden = [ledger.state.root, (await this.#session.state()).root];
    const workshop = new State(this.#makeFolder(), hidden).create();
    const setting = { ledger, workshop, session: this.#session, repo, isBundle: bundle !== undefined };
    const only = chosen && new Set(chosen);
    let regraded = 0;
    for (const receipt of only ? receiptsOf(ledger) : latestReceipts(ledger)) {
      const { entry, seq } = receipt;
      if (only?.has(seq) === false || whyNotVerified(evidenceOf(ledger, receipt))) continue;
      const problem = await regrade(receipt, setting);
      if (problem)
        await this.#report([{ ...problem, message: `Job ${entry.id}: ${problem.message}`, id: entry.id, seq }]);
      regraded += 1;
    }
    workshop.close();
    this.#summary.regraded = regraded;
    if (regraded === 0)
      await this.#report([{ code: "receipt_missing", message: "There is no verified receipt to regrade." }]);
  }

  async #report(findings: readonly Finding[]): Promise<void> {
    for (const finding of findings) {
      this.#findings += 1;
      this.#exitCode = Math.max(this.#exitCode, EXIT_CODES[kindOf(finding.code) === "input" ? "input" : "fail"]);
      await this.#session.write({ ok: false, ...finding });
    }
  }

  // doctor writes nothing in the state.
  #makeFolder(): string {
    const folder = mkdtempSync(join(tmpdir(), "sealane-doctor-"));
    this.#temporary.push(folder);
    return folder;
  }
}
