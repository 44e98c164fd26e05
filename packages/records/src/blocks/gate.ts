import * as z from "zod";

export const gateFields = z.object({
  backend: z.string(),
  model: z.string().nullable(),
  gateway: z.string().nullable(),
  probe_age_s: z.number(),
});
