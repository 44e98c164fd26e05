import { type Digest, listSome, type Problem } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import { withWorkspace } from "@sealane/workspace";
import { openBase } from "./run/base.ts";
import { Bench, type RunRecord } from "./run/bench.ts";
import { logEnding } from "./run/explain.ts";
import { capLists } from "./verdict/caps.ts";
import { forecast } from "./verdict/forecast.ts";
import { nothingFixed } from "./verdict/problems.ts";

interface Check {
  fields: Partial<Pick<RunRecord, "tests" | "exit_code" | "report">> & {
    /** The most that a patch could show. */
    evidence: "fixed" | "no_regression" | "exit_code" | "answer";
    /** What fails on the base, and a patch must fix. */
    must_fix: string[];
    warnings: string[];
    log?: Digest;
  };
  /** Why no patch is likely to pass. */
  problem?: Problem | undefined;
}

const CANNOT_RUN = new Set([126, 127]);

/** Runs a job's setup and its tests on the base, with no agent. grade reuses both results. */
export function checkJob(context: JobContext): Promise<Check> {
  return withWorkspace(context, async (workspace) => {
    if (context.job.role === "worker") return checkTests(new Bench(context, workspace));
    await workspace.run({
      argv: ["/bin/sh", "-c", ":"],
      readOnly: true,
      timeoutMs: context.job.verify.timeout_s * 1000,
    });
    return { fields: { evidence: "answer", must_fix: [], warnings: [] } };
  });
}

async function checkTests(bench: Bench): Promise<Check> {
  const { verify } = bench.context.job;
  const base = await openBase(bench);
  const run = await base.run();
  const { tests, exit_code, log, report } = run.record;
  const ran = { tests, exit_code, log, report };
  const withLog = (problem: Problem): Problem => ({ ...problem, message: problem.message + logEnding(bench, run) });
  const cannotRun: Problem | undefined = CANNOT_RUN.has(run.exitCode ?? 0)
    ? withLog({
        code: "tests_failed",
        message: "verify.command cannot start a program. Install it with setup, or mount it.",
      })
    : undefined;

  if (!(await base.needsReport(run.report !== undefined))) {
    const warnings =
      run.exitCode === 0 ? ["The command already passes on the base, so any harmless patch passes too."] : [];
    return {
      fields: { ...ran, evidence: "exit_code", must_fix: [], warnings },
      problem: run.stopped ?? cannotRun ?? (verify.require_fixed ? nothingFixed("exit_code") : undefined),
    };
  }
  const baseline = await base.baseline();
  const { problem, mustFix, canFix, warnings } = forecast({ rules: verify, ...run, baseline });
  const evidence = canFix ? "fixed" : "no_regression";
  if (mustFix.length > 0) warnings.unshift(`A patch must fix: ${listSome(mustFix)}.`);
  return {
    fields: { ...ran, evidence, ...capLists({ must_fix: mustFix }), warnings },
    problem:
      run.stopped ??
      cannotRun ??
      (problem && withLog(problem)) ??
      (verify.require_fixed ? nothingFixed(evidence) : undefined),
  };
}
