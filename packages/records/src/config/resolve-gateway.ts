import { BACKENDS } from "../backends.ts";
import { SealaneError } from "../error.ts";
import type { Job } from "../job/job.ts";
import type { Config } from "./config.ts";
import type { Gateway } from "./gateway.ts";

/** The first tool's `--provider`, and its `--omniroute-base-url` or else `OMNIROUTE_BASE_URL`. */
export interface GatewayChoice {
  provider?: string | undefined;
  omnirouteBaseUrl?: string | undefined;
}

export interface Route {
  gateway: Gateway | null;
  model?: string | undefined;
  advisor?: string | undefined;
}

const NATIVE = {
  openai: { name: "native", kind: "openai", url: "https://api.openai.com/v1", key_env: "OPENAI_API_KEY" },
  anthropic: { name: "native", kind: "anthropic", url: "https://api.anthropic.com/v1", key_env: "ANTHROPIC_API_KEY" },
} as const satisfies Record<string, Gateway>;

/** Refuses a bad choice before any job is read. */
export function checkGatewayChoice(choice: GatewayChoice, config: Config): void {
  if (choice.provider && choice.provider !== "native" && !Object.hasOwn(config.gateways, choice.provider)) {
    throw new SealaneError("invalid_usage", `--provider: the config has no gateway "${choice.provider}".`);
  }
}

/** Decides, once, which gateway and model a job uses. */
export function resolveRoute(agent: Job["agent"], config: Config, choice: GatewayChoice): Route {
  const model = agent.tier ? config.tiers[agent.backend]?.[agent.tier] : agent.model;
  if (agent.tier && !model) {
    throw new SealaneError("invalid_input", `agent.tier: the config has no tiers.${agent.backend}.${agent.tier}.`);
  }
  const use = BACKENDS[agent.backend].gateway;
  if (use === "never" || (use === "named" && !agent.gateway)) return { gateway: null, model };

  const name = choice.provider ?? agent.gateway ?? "native";
  if (name === "native") {
    return { gateway: NATIVE[agent.backend === "claude" ? "anthropic" : "openai"], model, advisor: agent.advisor };
  }
  const configured = config.gateways[name];
  if (!configured?.url) throw new SealaneError("invalid_input", `agent.gateway: the config has no gateway "${name}".`);
  return { gateway: { ...configured, name, url: configured.url }, model, advisor: agent.advisor };
}
