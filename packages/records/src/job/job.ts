import * as z from "zod";
import { BACKENDS } from "../backends.ts";
import { sandboxSchema } from "../config/sandbox.ts";
import { digest, glob, refuser, seconds, strict, text } from "../fields.ts";
import { agentSchema } from "./agent.ts";
import { BRANCH_PATTERN, JOB_ID_PATTERN } from "./names.ts";
import { setupSchema } from "./setup.ts";
import { verifySchema } from "./verify.ts";

// No test runs for a reviewer, so it would pass with these unchecked.
const WORKERS_CHECKS = [
  "command",
  "test_patch",
  "test_patch_file",
  "fail_to_pass",
  "pass_to_pass",
  "require_fixed",
] as const;

export const jobSchema = strict({
  id: z
    .string()
    .regex(JOB_ID_PATTERN, 'must be up to 200 letters, digits, ".", "_" or "-", and valid in a branch name'),
  repo: text.describe("A local git repository."),
  base: text.default("HEAD"),
  start_from: digest.optional().describe("An earlier job's patch, applied first."),
  role: z.enum(["worker", "reviewer"]).default("worker"),
  prompt: z.string().optional(),
  prompt_file: text.optional(),
  agent: agentSchema,
  output_schema: z.record(z.string(), z.json()).optional().describe("The JSON Schema of a reviewer's answer."),
  write_allowed: z.array(glob).default(["**"]),
  setup: setupSchema.optional(),
  verify: verifySchema.prefault({}),
  branch: z.string().regex(BRANCH_PATTERN, "must be a valid branch name").optional(),
  commit: strict({
    message: text.optional(),
    author: z
      .string()
      .regex(/^[^<>\0\r\n]+ <[^<>\0\s]+>$/, 'must have the form "Name <address>"')
      .optional(),
  }).default({}),
  sandbox: sandboxSchema.optional(),
  timeout_s: seconds.default(1800),
  budget: strict({
    max_requests: z.int().positive().default(500),
    max_tokens: z.int().positive().optional(),
  }).prefault({}),
  meta: z.unknown().optional().describe("Your own data, passed through and not hashed."),
}).superRefine((job, context) => {
  const refuse = refuser(context);

  if (job.prompt !== undefined && job.prompt_file) refuse("prompt", "give prompt or prompt_file, not both");
  if (BACKENDS[job.agent.backend].needsPrompt && !job.prompt?.trim() && !job.prompt_file) {
    refuse("prompt", `is required by the ${job.agent.backend} back end`);
  }
  if (job.role === "reviewer") {
    for (const check of WORKERS_CHECKS.filter((name) => [job.verify[name]].flat().some(Boolean))) {
      refuse(`verify.${check}`, "is for a worker; a reviewer has verify.answer");
    }
    return;
  }
  if (!job.verify.command) refuse("verify.command", "is required for a worker");
  if (job.verify.answer !== undefined) refuse("verify.answer", "is for a reviewer only");
  if (job.output_schema) refuse("output_schema", "is for a reviewer only");
});

/** A job as its author wrote it. */
export type WrittenJob = z.input<typeof jobSchema>;

/** A valid job, with defaults filled in. */
export type Job = z.output<typeof jobSchema>;
