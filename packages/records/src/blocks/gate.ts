import * as z from "zod";

export const gateFields = z.object({
  backend: z.string(),
  model: z.string().nullable().describe("Null where the job leaves the choice to the CLI."),
  gateway: z.string().nullable(),
  probe_age_s: z.number(),
  providers: z.array(z.string()).optional().describe("What the gateway's model list showed, where it was read."),
  author_families: z.array(z.string()).optional().describe("For a reviewer: the model families behind the patch."),
});
