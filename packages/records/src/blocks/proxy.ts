import * as z from "zod";
import { APIS } from "../backends.ts";
import { count } from "../fields.ts";
import { egressTargetSchema } from "../job/egress.ts";

const route = z.object({
  method: z.string(),
  path: z.string(),
  queries: z.array(z.string()).describe("The query strings that may follow the path. It may always stand alone."),
  api: z.enum(APIS),
});

export type PolicyRoute = z.output<typeof route>;

export const proxyFields = z.object({
  upstream: z.string().nullable().describe("The gateway's URL, which takes the place of a route's /v1."),
  routes: z.array(route),
  headers: z.array(z.string()).describe("The request headers that are passed on. All others are dropped."),
  added_headers: z.record(z.string(), z.string()).describe("Set on every request, whatever the agent sent."),
  models: z.array(z.string()).describe("Patterns of the models that a request may name."),
  deny_models: z.array(z.string()),
  advisor: z.string().optional().describe("Requests for this model count as advisor calls."),
  budget: z.object({ max_requests: count, max_tokens: count.optional() }),
  tunnel: z.array(egressTargetSchema),
});

/** The egress policy: all that the proxy enforces. */
export type Policy = z.output<typeof proxyFields>;
