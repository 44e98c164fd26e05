import * as z from "zod/mini";
import { BACKENDS } from "../backends.ts";
import { sandboxSchema } from "../config/sandbox.ts";
import {
  described,
  digest,
  glob,
  matching,
  optional,
  positiveInt,
  refuser,
  seconds,
  strict,
  text,
  withDefault,
} from "../fields.ts";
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
  id: matching(JOB_ID_PATTERN, 'must be up to 200 letters, digits, ".", "_" or "-", and valid in a branch name'),
  repo: described(text, "A local git repository."),
  base: withDefault(text, "HEAD"),
  start_from: optional(digest, "An earlier job's patch, applied first."),
  role: withDefault(z.enum(["worker", "reviewer"]), "worker"),
  prompt: optional(z.string()),
  prompt_file: optional(text),
  agent: agentSchema,
  output_schema: optional(z.record(z.string(), z.json()), "The JSON Schema of a reviewer's answer."),
  write_allowed: withDefault(z.array(glob), ["**"]),
  setup: optional(setupSchema),
  verify: z.prefault(verifySchema, {}),
  branch: optional(matching(BRANCH_PATTERN, "must be a valid branch name")),
  commit: withDefault(
    strict({
      message: optional(text),
      author: optional(matching(/^[^<>\0\r\n]+ <[^<>\0\s]+>$/, 'must have the form "Name <address>"')),
    }),
    {},
  ),
  sandbox: optional(sandboxSchema),
  timeout_s: withDefault(seconds, 1800),
  budget: z.prefault(
    strict({
      max_requests: withDefault(positiveInt, 500),
      max_tokens: optional(positiveInt),
    }),
    {},
  ),
  meta: optional(z.unknown(), "Your own data, passed through and not hashed."),
}).check(
  z.superRefine((job, context) => {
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
  }),
);

/** A job as its author wrote it. */
export type WrittenJob = z.input<typeof jobSchema>;

/** A valid job, with defaults filled in. */
export type Job = z.output<typeof jobSchema>;
