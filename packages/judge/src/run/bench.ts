import { type Digest, type Fields, LIMITS, MIB, type Problem } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import { INSIDE, limitProblem, type Result, type Workspace } from "@sealane/workspace";
import memoize from "memoize";
import type { Survey } from "../files/entries.ts";
import { FILE_END, readReport } from "../reports/read.ts";
import type { Report } from "../reports/test-case.ts";
import { countsOf } from "../verdict/tally.ts";

export type RunRecord = NonNullable<Fields<"grade">["runs"]>[number];

interface StoredRun {
  exitCode: number | null;
  /** The deadline or limit that ended it. */
  stopped?: Problem | undefined;
  log: Digest;
  report?: Digest | undefined;
}

export interface TestRun extends Omit<StoredRun, "log" | "report"> {
  report: Report | undefined;
  record: RunRecord;
}

/** A signal from outside: a hang-up, Ctrl-C, the kernel when the host is out of memory, or a scheduler. */
const KILLED = new Set([null, 129, 130, 137, 143]);

// Surefire and Gradle write a folder of reports. It is joined inside, where a link among them can reach nothing.
const WRAPPER = `report=$REPORT
/bin/sh -c "$1"
status=$?
if [ -d "$report" ]; then
  find "$report/" -type f \\( -name '*.xml' -o -name '*.tap' \\) -exec /bin/sh -c \\
    'for file; do cat "$file" && printf "\\n%s\\n" "$0" || exit; done' ${FILE_END} {} + >"$report.joined" &&
    mv "$report" "$report.folder" && mv "$report.joined" "$report"
fi
exit $status`;

/** Runs one job's test command on any tree, each time in a fresh sandbox with no network, and keeps the list of runs. */
export class Bench {
  readonly runs: RunRecord[] = [];
  readonly context: JobContext;
  readonly workspace: Workspace;
  readonly #filesOf = memoize((tree: string) => this.workspace.trees.list(tree));
  #environment: Promise<object> | undefined;

  constructor(context: JobContext, workspace: Workspace) {
    this.context = context;
    this.workspace = workspace;
  }

  environment(): Promise<object> {
    return (this.#environment ??= this.workspace.environment());
  }

  async run(kind: RunRecord["kind"], tree: string, attempt = 1): Promise<TestRun> {
    return this.#read(kind, tree, await this.#execute(tree, attempt));
  }

  /** For a tree that holds nothing of the agent's, which many jobs share. */
  async runOnce(kind: RunRecord["kind"], tree: string, attempt = 1): Promise<TestRun> {
    const { job, state, fresh, signal } = this.context;
    const inputs = {
      commit: job.base,
      tree,
      attempt,
      command: job.verify.command,
      environment: await this.environment(),
    };
    const { value } = await state.cache.value({ kind: "base-grade", inputs }, () => this.#execute(tree, attempt), {
      signal,
      usable: ({ log, report }) => !fresh && state.objects.has(log) && (!report || state.objects.has(report)),
      keep: ({ stopped, exitCode }) => !stopped && !KILLED.has(exitCode),
    });
    return this.#read(kind, tree, value);
  }

  /** Listing a large tree costs more than a whole job, so what is learned from its files is cached. */
  surveyOf(tree: string): Survey {
    const { context } = this;
    return async ({ kind, inputs }, learn) => {
      const key = { kind, inputs: { ...inputs, tree } };
      return (await context.state.cache.value(key, () => this.#filesOf(tree).then(learn), context)).value;
    };
  }

  async #execute(tree: string, attempt: number): Promise<StoredRun> {
    const { job, state } = this.context;
    const result = await this.workspace.run({
      argv: ["/bin/sh", "-c", WRAPPER, "sh", job.verify.command ?? "false"],
      env: { REPORT: `${INSIDE.output}/report`, SEALANE_ATTEMPT: String(attempt) },
      tree,
      setupFor: tree,
      wants: "output",
      timeoutMs: job.verify.timeout_s * 1000,
    });
    const report = await result.readOutput("report", LIMITS.reportBytes + 1);
    const stopped = stopOf(result, report, job.verify.timeout_s);
    return {
      exitCode: result.exitCode,
      stopped,
      log: state.objects.put(result.log),
      report: report?.length && report.length <= LIMITS.reportBytes ? state.objects.put(report) : undefined,
    };
  }

  #read(kind: RunRecord["kind"], tree: string, stored: StoredRun): TestRun {
    const report = stored.report && readReport(this.context.state.objects.get(stored.report));
    const tests = report ? countsOf(report.tests) : null;
    const record = { kind, tree, exit_code: stored.exitCode, tests, log: stored.log, report: stored.report };
    this.runs.push(record);
    return { exitCode: stored.exitCode, stopped: stored.stopped, report, record };
  }
}

function stopOf({ limit, timedOut }: Result, report: Buffer | undefined, seconds: number): Problem | undefined {
  if (limit) return limitProblem(limit);
  if (timedOut) return { code: "timeout", message: `The tests ran past verify.timeout_s (${seconds} s).` };
  if ((report?.length ?? 0) <= LIMITS.reportBytes) return undefined;
  const message = `The report is larger than ${LIMITS.reportBytes / MIB} MiB. Keep the tests' output out of it.`;
  return { code: "report_incomplete", message };
}
