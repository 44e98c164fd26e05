import * as z from "zod/mini";
import { APIS } from "../backends.ts";
import { count, described, optional } from "../fields.ts";
import { egressTargetSchema } from "../job/egress.ts";

const route = z.object({
  method: z.string(),
  path: z.string(),
  queries: described(z.array(z.string()), "The query strings that may follow the path. It may always stand alone."),
  api: z.enum(APIS),
});

export type PolicyRoute = z.output<typeof route>;

export const proxyFields = z.object({
  upstream: described(z.nullable(z.string()), "The gateway's URL, which takes the place of a route's /v1."),
  routes: z.array(route),
  headers: described(z.array(z.string()), "The request headers that are passed on. All others are dropped."),
  added_headers: described(z.record(z.string(), z.string()), "Set on every request, whatever the agent sent."),
  models: described(z.array(z.string()), "Patterns of the models that a request may name."),
  deny_models: z.array(z.string()),
  advisor: optional(z.string(), "Requests for this model count as advisor calls."),
  budget: z.object({ max_requests: count, max_tokens: optional(count) }),
  tunnel: z.array(egressTargetSchema),
});

/** The egress policy: all that the proxy enforces. */
export type Policy = z.output<typeof proxyFields>;
