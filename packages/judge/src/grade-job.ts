import { digestOfJson, type Fields, type Problem, SealaneError } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import { withWorkspace } from "@sealane/workspace";
import { planFiles } from "./files/plan.ts";
import { type Base, openBase } from "./run/base.ts";
import { Bench } from "./run/bench.ts";
import { explain } from "./run/explain.ts";
import { Hearing } from "./run/hearing.ts";
import { judgeAnswer } from "./verdict/answer.ts";
import { capLists } from "./verdict/caps.ts";
import { nothingFixed } from "./verdict/problems.ts";
import { tally } from "./verdict/tally.ts";

type Delivery = Pick<Fields<"dispatch">, "tree" | "patch" | "answer">;

export interface Grade {
  fields: Fields<"grade">;
  problem?: Problem | undefined;
}

/** Grades what an agent delivered. It throws where it can reach no verdict. */
export async function gradeJob(context: JobContext, delivery: Delivery): Promise<Grade> {
  if (context.job.role === "reviewer") return gradeAnswer(context, delivery);
  return withWorkspace(context, (workspace) => gradePatch(new Bench(context, workspace), delivery));
}

function gradeAnswer({ job: { verify } }: JobContext, { answer }: Delivery): Grade {
  return {
    fields: { tests: null, failures: [], fixed: [], broken: [], flaky: [], restored: [], evidence: "answer" },
    problem: verify.answer === undefined ? undefined : judgeAnswer(verify.answer, answer),
  };
}

async function gradePatch(bench: Bench, delivery: Delivery): Promise<Grade> {
  const { verify, base_tree } = bench.context.job;
  const { trees } = bench.workspace;
  await checkPatchRebuildsTree(bench, delivery);
  const base = await openBase(bench);
  const changes = await trees.changes(base_tree, delivery.tree);
  const plan = await planFiles({
    trees,
    verify,
    reach: base.reach,
    changes,
    hidden: base.hidden,
    baseTree: base_tree,
    surveyBase: bench.surveyOf(base_tree),
    baseTests: async () => (await base.run()).report?.tests,
  });
  const finding = await new Hearing(bench, base, plan, delivery.tree).hold();

  const { run, verdict, flaky } = finding;
  const isFlaky = new Set(flaky);
  const repaired = verdict.fixed.filter((id) => !isFlaky.has(id));
  const fixed = verdict.problem ? repaired : await lessLuck(bench, base, repaired);
  const byReport = fixed.length > 0 ? "fixed" : "no_regression";
  const evidence = (await base.needsReport(run.report !== undefined)) ? byReport : "exit_code";
  const { tests, exit_code, log, report } = run.record;
  const lists = {
    failures: verdict.failures,
    fixed,
    broken: verdict.broken,
    flaky,
    inherited_failures: verdict.inherited,
    restored: plan.restored,
  };
  const environment = digestOfJson(await bench.environment());
  return {
    fields: { tests, ...capLists(lists), evidence, exit_code, log, report, runs: bench.runs, environment },
    problem: (await explain(bench, plan, finding)) ?? (verify.require_fixed ? nothingFixed(evidence) : undefined),
  };
}

/** Where tests are known to be flaky, the base gets as many attempts as a patch before its failure shows a fix. */
async function lessLuck(bench: Bench, base: Base, fixed: string[]): Promise<string[]> {
  for (let attempt = 2; attempt <= bench.context.job.verify.retries + 1 && fixed.length > 0; attempt++) {
    const again = tally((await bench.runOnce("base", base.tree, attempt)).report?.tests);
    fixed = fixed.filter((id) => again.get(id)?.test.outcome !== "passed");
  }
  return fixed;
}

async function checkPatchRebuildsTree(
  { context: { job, state }, workspace }: Bench,
  { tree, patch }: Delivery,
): Promise<void> {
  const rebuilt = await workspace.trees.apply(job.base_tree, state.objects.get(patch));
  if (rebuilt !== tree) {
    throw new SealaneError(
      "stage_mismatch",
      `The patch gives tree ${rebuilt}, and dispatch recorded ${tree}. Run dispatch again with --fresh.`,
    );
  }
}
