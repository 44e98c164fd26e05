import * as z from "zod/mini";
import { count, glob, optional, seconds, strict, text, withDefault } from "../fields.ts";

const testNames = withDefault(z.array(z.string().check(z.minLength(1))), []);

export const verifySchema = strict({
  command: optional(text, "The shell string that runs the tests. It writes JUnit XML or TAP to $REPORT."),
  test_patch: optional(z.string(), "Hidden tests, as a diff. The agent never sees them."),
  test_patch_file: optional(text),
  fail_to_pass: testNames,
  pass_to_pass: testNames,
  allow_failing: withDefault(z.union([z.literal("base"), z.array(text)], 'must be "base" or a list of test names'), []),
  require_fixed: withDefault(z.boolean(), false),
  protected: withDefault(z.array(glob), [], "Further files that are taken from the base."),
  editable: withDefault(z.array(glob), [], "Test files that the agent may change."),
  delivered: withDefault(z.boolean(), true, "Also run the agent's own versions of restored files."),
  retries: withDefault(count.check(z.maximum(10)), 0),
  timeout_s: withDefault(seconds, 900),
  answer: optional(z.json(), "What a reviewer's answer must say."),
}).check(
  z.refine((verify) => verify.test_patch === undefined || verify.test_patch_file === undefined, {
    path: ["test_patch"],
    error: "give test_patch or test_patch_file, not both",
  }),
);
