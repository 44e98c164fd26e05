import * as z from "zod";
import { count } from "../fields.ts";
import { egressTargetSchema } from "../job/egress.ts";

export const proxyFields = z.object({
  routes: z.array(z.object({ method: z.string(), path: z.string(), queries: z.array(z.string()) })),
  headers: z.array(z.string()),
  models: z.array(z.string()),
  budget: z.object({ max_requests: count, max_tokens: count.optional() }),
  tunnel: z.array(egressTargetSchema),
});

/** The egress policy: all that the proxy enforces. */
export type Policy = z.output<typeof proxyFields>;
