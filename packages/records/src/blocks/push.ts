import * as z from "zod";

export const pushFields = z.object({
  commit: z.string().nullable(),
  branch: z.string().nullable(),
  findings: z.array(z.object({ rule: z.string(), path: z.string(), message: z.string() })),
  pushed: z.boolean(),
});
