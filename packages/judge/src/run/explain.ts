import { stripVTControlCharacters } from "node:util";
import { listSome, type Problem } from "@sealane/records";
import { testsIn } from "../files/owners.ts";
import type { Plan } from "../files/plan.ts";
import type { Bench, TestRun } from "./bench.ts";
import type { Finding } from "./hearing.ts";

const TAIL_BYTES = 400;
const SUSPECTS = 20;

/** Adds to a verdict's problem what its reader would look for next. */
export async function explain(bench: Bench, plan: Plan, finding: Finding): Promise<Problem | undefined> {
  const { run, verdict } = finding;
  if (!verdict.problem) return undefined;
  const isOwnRun = run.record.kind === "delivered" || run.stopped;
  const files = isOwnRun ? "" : blameBuildFiles(plan) + (await blameFiles(bench, plan, finding));
  return {
    ...verdict.problem,
    message: verdict.problem.message + files + (verdict.failures.length > 0 ? "" : logEnding(bench, run)),
  };
}

/** Where no test is named, the end of the output is the best clue. */
export function logEnding({ context: { state } }: Bench, { record }: TestRun): string {
  const tail = stripVTControlCharacters(state.objects.get(record.log).subarray(-TAIL_BYTES).toString());
  const lines = tail
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return lines.length > 0 ? ` Its output ends: ${lines.slice(-4).join(" | ")}` : "";
}

function blameBuildFiles({ restored, buildFiles }: Plan): string {
  const paths = restored.filter((path) => buildFiles.has(path));
  if (paths.length === 0) return "";
  return ` This run was without some of the patch's changes to ${listSome(paths)}: if the build needs them, list it in verify.editable.`;
}

async function blameFiles({ workspace: { trees } }: Bench, plan: Plan, { run }: Finding): Promise<string> {
  const { added, buildFiles } = plan;
  const restored = plan.restored.filter((path) => !buildFiles.has(path));
  if (restored.length === 0) {
    if (added.length === 0 || run.record.kind === "added") return "";
    return ` This run was without the patch's new ${listSome(added)}: if the tests need that, list it in verify.editable.`;
  }
  const failed = run.report?.tests.filter(({ outcome }) => outcome === "failed").slice(0, SUSPECTS) ?? [];
  const likely: string[] = [];
  for (const entry of failed.length > 0 ? await trees.list(run.record.tree, restored.slice(0, SUSPECTS)) : []) {
    if (failed.some(await testsIn(trees, [{ path: entry.path, before: entry, after: undefined }])))
      likely.push(entry.path);
  }
  const remedy = "if the agent may change that, list it in verify.editable.";
  return likely.length > 0
    ? ` The likely cause is that the patch changed ${listSome(likely)}, which holds a failing test and was restored: ${remedy}`
    : ` The patch changed ${listSome(restored)}, which was restored and may be the cause: ${remedy}`;
}
