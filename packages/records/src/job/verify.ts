import * as z from "zod";
import { count, glob, seconds, strict, text } from "../fields.ts";

const testNames = z.array(z.string().min(1)).default([]);

export const verifySchema = strict({
  command: text.optional().describe("The shell string that runs the tests. It writes JUnit XML or TAP to $REPORT."),
  test_patch: z.string().optional().describe("Hidden tests, as a diff. The agent never sees them."),
  test_patch_file: text.optional(),
  fail_to_pass: testNames,
  pass_to_pass: testNames,
  allow_failing: z.union([z.literal("base"), z.array(text)], 'must be "base" or a list of test names').default([]),
  require_fixed: z.boolean().default(false),
  protected: z.array(glob).default([]).describe("Further files that are taken from the base."),
  editable: z.array(glob).default([]).describe("Test files that the agent may change."),
  delivered: z.boolean().default(true).describe("Also run the agent's own versions of restored files."),
  retries: count.max(10).default(0),
  timeout_s: seconds.default(900),
  answer: z.json().optional().describe("What a reviewer's answer must say."),
}).refine((verify) => verify.test_patch === undefined || verify.test_patch_file === undefined, {
  path: ["test_patch"],
  error: "give test_patch or test_patch_file, not both",
});
