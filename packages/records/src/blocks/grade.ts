import * as z from "zod";
import { count, digest } from "../fields.ts";

export const gradeFields = z.object({
  tests: z.object({ passed: count, failed: count, skipped: count }).nullable(),
  failures: z.array(z.object({ id: z.string(), message: z.string() })),
  fixed: z.array(z.string()),
  broken: z.array(z.string()),
  flaky: z.array(z.string()),
  restored: z.array(z.string()),
  evidence: z.enum(["fixed", "no_regression", "exit_code", "answer"]),
  log: digest.optional(),
  report: digest.optional(),
});
