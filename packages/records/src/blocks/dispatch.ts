import * as z from "zod";
import type { Provenance } from "../config/provenance.ts";
import { count, digest } from "../fields.ts";
import { denialSchema, failureClassSchema, usageSchema } from "./usage.ts";

/** The first few of a list that may be long. */
const somePaths = z.object({ count, paths: z.array(z.string()) });

const provenanceSchema = z.object({
  provider: z.literal("omniroute"),
  endpoint: z.string(),
  pass_through: z.literal("not_attested"),
}) satisfies z.ZodType<Provenance>;

const attempt = provenanceSchema.partial().extend({
  exit_code: z.int().nullable(),
  class: failureClassSchema.optional().describe("How the attempt failed, if it did."),
  session_id: z.string().optional(),
  usage: usageSchema.nullable(),
  duration_ms: count,
  patch: digest.optional().describe("What the workspace held when the attempt ended."),
  log: digest,
  proxy_log: digest.optional(),
});

export const dispatchFields = provenanceSchema.partial().extend({
  files_changed: z.array(z.string()),
  violations: z.array(z.string()),
  ignored: somePaths.optional().describe("New files that stayed out of the patch because they are ignored."),
  missing_submodules: somePaths.optional().describe("Submodules, which the workspace holds as empty folders."),
  missing_lfs: somePaths.optional().describe("Git LFS files, which the workspace holds as pointers."),
  keys_searched: z.array(z.string()).optional().describe("The passed variables whose values were looked for."),
  tree: z.string().describe("The git tree of the base with the patch applied."),
  patch: digest,
  log: digest,
  proxy_log: digest.optional(),
  summary: z.string().nullable(),
  answer: z.json().optional(),
  session_id: z.string().optional(),
  exit_code: z.int().nullable(),
  class: failureClassSchema.optional().describe("How the last attempt failed, if it did."),
  usage: usageSchema.nullable().describe("Of all attempts, as the proxy measured it."),
  traffic: z.enum(["none", "metered", "partly_metered", "not_metered"]).describe("A tunnel is never metered."),
  advisor_calls: count.optional(),
  denied: z.array(denialSchema),
  attempts: z.array(attempt),
  reused: z.boolean(),
  reused_from: digest.optional().describe("The block of the run that did the work."),
});
