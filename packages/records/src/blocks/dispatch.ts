import * as z from "zod/mini";
import type { Provenance } from "../config/provenance.ts";
import { count, described, digest, optional } from "../fields.ts";
import { denialSchema, failureClassSchema, usageSchema } from "./usage.ts";

/** The first few of a list that may be long. */
const somePaths = z.object({ count, paths: z.array(z.string()) });

const provenanceSchema = z.object({
  provider: z.literal("omniroute"),
  endpoint: z.string(),
  pass_through: z.literal("not_attested"),
}) satisfies z.ZodMiniType<Provenance>;

const attempt = z.extend(z.partial(provenanceSchema), {
  exit_code: z.nullable(z.int()),
  class: optional(failureClassSchema, "How the attempt failed, if it did."),
  session_id: optional(z.string()),
  usage: z.nullable(usageSchema),
  duration_ms: count,
  patch: optional(digest, "What the workspace held when the attempt ended."),
  log: digest,
  proxy_log: optional(digest),
});

export const dispatchFields = z.extend(z.partial(provenanceSchema), {
  files_changed: z.array(z.string()),
  violations: z.array(z.string()),
  ignored: optional(somePaths, "New files that stayed out of the patch because they are ignored."),
  missing_submodules: optional(somePaths, "Submodules, which the workspace holds as empty folders."),
  missing_lfs: optional(somePaths, "Git LFS files, which the workspace holds as pointers."),
  keys_searched: optional(z.array(z.string()), "The passed variables whose values were looked for."),
  tree: described(z.string(), "The git tree of the base with the patch applied."),
  patch: digest,
  log: digest,
  proxy_log: optional(digest),
  summary: z.nullable(z.string()),
  answer: optional(z.json()),
  session_id: optional(z.string()),
  exit_code: z.nullable(z.int()),
  class: optional(failureClassSchema, "How the last attempt failed, if it did."),
  usage: described(z.nullable(usageSchema), "Of all attempts, as the proxy measured it."),
  traffic: described(z.enum(["none", "metered", "partly_metered", "not_metered"]), "A tunnel is never metered."),
  advisor_calls: optional(count),
  denied: z.array(denialSchema),
  attempts: z.array(attempt),
  reused: z.boolean(),
  reused_from: optional(digest, "The block of the run that did the work."),
});
