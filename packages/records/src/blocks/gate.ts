import * as z from "zod/mini";
import { described, optional } from "../fields.ts";

export const gateFields = z.object({
  backend: z.string(),
  model: described(z.nullable(z.string()), "Null where the job leaves the choice to the CLI."),
  gateway: z.nullable(z.string()),
  probe_age_s: z.number(),
  providers: optional(z.array(z.string()), "What the gateway's model list showed, where it was read."),
  author_families: optional(z.array(z.string()), "For a reviewer: the model families behind the patch."),
});
