import * as z from "zod/mini";
import { count, digest, optional } from "../fields.ts";

const ids = z.array(z.string());
const tests = z.nullable(z.object({ passed: count, failed: count, skipped: count }));

const run = z.object({
  tree: z.string(),
  exit_code: z.nullable(z.int()),
  tests,
  log: digest,
  report: optional(digest),
});

export const gradeFields = z.object({
  tests,
  failures: z.array(z.object({ id: z.string(), message: z.string() })),
  fixed: ids,
  broken: ids,
  flaky: ids,
  inherited_failures: optional(ids, "Tests that fail here and on the base, allowed or not."),
  restored: ids,
  totals: optional(z.record(z.string(), count), "The full length of each list that was cut."),
  evidence: z.enum(["fixed", "no_regression", "exit_code", "answer"]),
  exit_code: optional(z.nullable(z.int())),
  log: optional(digest),
  report: optional(digest),
  runs: optional(
    z.array(z.extend(run, { kind: z.enum(["judged", "added", "delivered", "base", "plain_base"]) })),
    "Every run of the command that the verdict rests on.",
  ),
  environment: optional(digest, "Covers sandbox, toolchain and setup. It names no object."),
});
