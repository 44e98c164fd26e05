import * as z from "zod";
import { count, digest } from "../fields.ts";

const ids = z.array(z.string());
const tests = z.object({ passed: count, failed: count, skipped: count }).nullable();

const run = z.object({
  tree: z.string(),
  exit_code: z.int().nullable(),
  tests,
  log: digest,
  report: digest.optional(),
});

export const gradeFields = z.object({
  tests,
  failures: z.array(z.object({ id: z.string(), message: z.string() })),
  fixed: ids,
  broken: ids,
  flaky: ids,
  inherited_failures: ids.optional().describe("Tests that fail here and on the base, allowed or not."),
  restored: ids,
  totals: z.record(z.string(), count).optional().describe("The full length of each list that was cut."),
  evidence: z.enum(["fixed", "no_regression", "exit_code", "answer"]),
  exit_code: z.int().nullable().optional(),
  log: digest.optional(),
  report: digest.optional(),
  runs: z
    .array(run.extend({ kind: z.enum(["judged", "added", "delivered", "base", "plain_base"]) }))
    .optional()
    .describe("Every run of the command that the verdict rests on."),
  environment: digest.optional().describe("Covers sandbox, toolchain and setup. It names no object."),
});
