import { listSome } from "@sealane/records";
import type { TreeEdit } from "@sealane/repo";
import { isTestFile } from "../files/kinds.ts";
import { testsIn } from "../files/owners.ts";
import { editTo, type Plan } from "../files/plan.ts";
import { hasPassed, tally } from "../verdict/tally.ts";
import {
  judgeExitCode,
  judgeOwnReport,
  judgeReport,
  namedTests,
  NOTHING_FOUND,
  type Trial,
  type Verdict,
} from "../verdict/verdict.ts";
import type { Base } from "./base.ts";
import type { Bench, RunRecord, TestRun } from "./bench.ts";
import { findUnheard } from "./unheard.ts";

export interface Finding {
  run: TestRun;
  verdict: Verdict;
  flaky: string[];
}

/** The runs that one patch gets: the judge's tests first, then the agent's own. */
export class Hearing {
  readonly #bench: Bench;
  readonly #base: Base;
  readonly #plan: Plan;
  readonly #delivered: string;

  constructor(bench: Bench, base: Base, plan: Plan, delivered: string) {
    this.#bench = bench;
    this.#base = base;
    this.#plan = plan;
    this.#delivered = delivered;
  }

  async hold(): Promise<Finding> {
    const { verify } = this.#bench.context.job;
    const { added, restored, wholeBuildFiles } = this.#plan;
    const judge = (run: TestRun): Promise<Verdict> => this.#judge(run);

    const withoutAdded = added.map((path) => editTo(path, undefined));
    let { edits } = this.#plan;
    let judged = await this.#try("judged", [...withoutAdded, ...edits], judge);
    if (wholeBuildFiles.length > 0 && mayNotHaveBuilt(judged)) {
      // What a build file took from the agent's may need a part that it left out, where the judge's alone would do.
      const whole = await this.#try("judged", [...withoutAdded, ...edits, ...wholeBuildFiles], judge);
      if (!whole.verdict.problem) [judged, edits] = [whole, [...edits, ...wholeBuildFiles]];
    }
    let isAddedUntried = added.length > 0;
    if (isAddedUntried && (await this.#needsAddedTests(judged))) {
      const whole = await this.#try("added", edits, judge);
      // Which of these tests are the agent's own is not known, so none of them shows a fix.
      judged = { ...whole, verdict: { ...whole.verdict, fixed: [] } };
      isAddedUntried = false;
    }
    if (judged.verdict.problem) return judged;

    const judgeOwn = (run: TestRun): Promise<Verdict> => this.#judgeOwn(run, judged);
    if (restored.length > 0) return verify.delivered ? this.#tryDelivered(judged, judgeOwn) : judged;
    if (!isAddedUntried || (!verify.delivered && namedTests(verify).length > 0)) return judged;
    const own = await this.#try("added", edits, judgeOwn);
    return combine(judged, own, own.run);
  }

  /** A retry is the whole command in a new sandbox, and one attempt must pass as a whole. */
  async #try(kind: RunRecord["kind"], edits: TreeEdit[], judge: (run: TestRun) => Promise<Verdict>): Promise<Finding> {
    const { context, workspace } = this.#bench;
    const tree = edits.length > 0 ? await workspace.trees.edit(this.#delivered, edits) : this.#delivered;
    const failedBefore = new Set<string>();
    for (let attempt = 1; ; attempt++) {
      const run = await this.#bench.run(kind, tree, attempt);
      const verdict = run.stopped ? { ...NOTHING_FOUND, problem: run.stopped } : await judge(run);
      const mayBeChance = verdict.problem?.code === "tests_failed" || verdict.problem?.code === "inherited_failures";
      if (!mayBeChance || attempt > context.job.verify.retries)
        return { run, verdict, flaky: flakyOf(run, verdict, failedBefore) };
      for (const { id, outcome } of run.report?.tests ?? []) if (outcome === "failed") failedBefore.add(id);
      if (verdict.failures.length === 0) failedBefore.add(WHOLE_COMMAND);
    }
  }

  async #judge(run: TestRun): Promise<Verdict> {
    if (!(await this.#base.needsReport(run.report !== undefined))) return judgeExitCode(run.exitCode);
    const trial = await this.#trialOf(run);
    const { trees } = this.#bench.workspace;
    const isEditable = await testsIn(trees, this.#plan.edited);
    const sitting = { bench: this.#bench, base: this.#base, plan: this.#plan, baseline: trial.baseline };
    const hasUse = run.report && namedTests(trial.rules).length === 0;
    const unheard = hasUse ? await findUnheard({ ...sitting, tests: run.report?.tests ?? [] }) : [];
    const verdict = judgeReport({ ...trial, isEditable, unheard });
    const own = tally(run.report?.tests.filter(await testsIn(trees, this.#plan.kept)));
    return { ...verdict, fixed: verdict.fixed.filter((id) => !own.has(id)) };
  }

  async #judgeOwn(run: TestRun, { run: { report } }: Finding): Promise<Verdict> {
    if (!report) return judgeExitCode(run.exitCode);
    const original = run.record.kind === "delivered" ? await this.#base.plainTests() : [];
    return judgeOwnReport(await this.#trialOf(run), report.tests, original);
  }

  async #trialOf({ exitCode, report }: TestRun): Promise<Trial> {
    const baseline = report ? await this.#base.baseline() : { tests: [], didNotStart: false };
    return { rules: this.#bench.context.job.verify, exitCode, report, baseline };
  }

  /** Without the new test files there may be nothing to run, as when the job is to write the first tests. */
  async #needsAddedTests({ run, verdict: { problem } }: Finding): Promise<boolean> {
    if (!problem || run.stopped) return false;
    if (problem.code === "no_tests" || problem.code === "no_report") return true;
    if (run.report) return false;
    const survey = this.#bench.surveyOf(this.#base.tree);
    return !(await survey({ kind: "has-tests" }, (files) => files.some(({ path }) => isTestFile(path))));
  }

  async #tryDelivered(judged: Finding, judge: (run: TestRun) => Promise<Verdict>): Promise<Finding> {
    const { restored } = this.#plan;
    let own = await this.#try("delivered", [], judge);
    // The command may name a file that only the hidden tests bring.
    const lacking = this.#base.hidden.filter(({ path, before }) => !before && !restored.includes(path));
    if (own.verdict.problem && !own.run.stopped && own.verdict.failures.length === 0 && lacking.length > 0) {
      own = await this.#try(
        "delivered",
        lacking.map(({ path, after }) => editTo(path, after)),
        judge,
      );
    }
    const { problem } = own.verdict;
    if (!problem) return combine(judged, own, judged.run);
    const message = `The judge's tests pass, but not with the agent's own ${listSome(restored)}. ${problem.message}`;
    const code = own.run.stopped ? problem.code : "delivered_failed";
    return combine(judged, { ...own, verdict: { ...own.verdict, problem: { code, message } } }, own.run);
  }
}

const WHOLE_COMMAND = "(command)";

function mayNotHaveBuilt({ run, verdict }: Finding): boolean {
  return verdict.problem !== undefined && !run.stopped && !run.report?.tests.some(hasPassed);
}

function flakyOf({ report }: TestRun, { problem }: Verdict, failedBefore: Set<string>): string[] {
  const recovered = [...tally(report?.tests).values()].filter(
    ({ test }) => hasPassed(test) && (test.flaky || failedBefore.has(test.id)),
  );
  const ids = recovered.map(({ test }) => test.id);
  return ids.length === 0 && failedBefore.size > 0 && !problem ? [...failedBefore] : ids;
}

function combine(judged: Finding, own: Finding, run: TestRun): Finding {
  const { problem, failures } = own.verdict;
  return {
    run,
    verdict: { ...judged.verdict, problem, failures },
    flaky: [...new Set([...judged.flaky, ...own.flaky])],
  };
}
