import * as z from "zod";
import { provenanceSchema } from "../config/gateway.ts";
import { digest } from "../fields.ts";
import { denialSchema, failureClassSchema, usageSchema } from "./usage.ts";

const attempt = provenanceSchema.partial().extend({
  exit_code: z.int().nullable(),
  class: failureClassSchema.optional(),
  usage: usageSchema.nullable(),
  log: digest,
});

export const dispatchFields = provenanceSchema.partial().extend({
  files_changed: z.array(z.string()),
  violations: z.array(z.string()),
  tree: z.string().describe("The git tree of the base with the patch applied."),
  patch: digest,
  log: digest,
  summary: z.string().nullable(),
  answer: z.json().optional(),
  exit_code: z.int().nullable(),
  usage: usageSchema.nullable(),
  denied: z.array(denialSchema),
  attempts: z.array(attempt),
  reused: z.boolean(),
  reused_from: digest.optional().describe("The block of the run that did the work."),
});
