import {
  type Digest,
  digestOfJson,
  type EgressTarget,
  type PinnedJob,
  type Policy,
  sentModelPattern,
  sharedApis,
  wireModel,
  withoutHead,
} from "@sealane/records";
import { PASSED_HEADERS, ROUTES } from "./routes.ts";

// With these the gateway reads the body as the proxy did, and the proxy can read the reply.
const PLAIN_JSON = { "content-type": "application/json", "accept-encoding": "identity" };
const OMNIROUTE_HEADERS = { "x-omniroute-no-memory": "true", "x-omniroute-compression": "off" };

/** A policy that reaches the listed hosts and no model. */
export function tunnelPolicy(targets: EgressTarget[]): Policy {
  return {
    upstream: null,
    routes: [],
    headers: [],
    added_headers: {},
    models: [],
    deny_models: [],
    budget: { max_requests: 0 },
    tunnel: targets,
  };
}

export function renderPolicy(job: PinnedJob): Policy {
  const { agent, gateway } = job;
  if (!gateway) return tunnelPolicy(agent.egress);
  const apis = sharedApis(agent.backend, gateway.kind);
  const model = sentModelPattern(job);
  const advisor = agent.advisor && wireModel(job, agent.advisor);
  return {
    upstream: gateway.url,
    routes: apis.map((api) => ROUTES[api]),
    headers: ["accept", "user-agent", ...apis.flatMap((api) => PASSED_HEADERS[api])],
    added_headers: { ...PLAIN_JSON, ...(gateway.kind === "omniroute" && OMNIROUTE_HEADERS) },
    models: [...(model ? [model] : (gateway.models ?? ["*"])), ...(advisor ? [advisor] : [])],
    deny_models: job.deny_models,
    ...(advisor && { advisor }),
    budget: job.budget,
    tunnel: agent.egress,
  };
}

/** Covers the policy alone, also when given the block that holds it. */
export function policyDigest(policy: Policy): Digest {
  return digestOfJson(withoutHead(policy));
}

export const policyStage = {
  name: "proxy",
  run: async ({ job }: { job: PinnedJob }) => ({ fields: renderPolicy(job) }),
} as const;
