import { BACKENDS } from "../backends.ts";
import { SealaneError } from "../error.ts";
import type { Job } from "../job/job.ts";
import type { Config } from "./config.ts";
import { sharedApis } from "./gateway-kinds.ts";
import { canonicalUrl, omnirouteEndpoint } from "./gateway-url.ts";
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

type Agent = Job["agent"];

export const NATIVE_GATEWAYS = {
  openai: { name: "native", kind: "openai", url: "https://api.openai.com/v1", key_env: "OPENAI_API_KEY" },
  anthropic: { name: "native", kind: "anthropic", url: "https://api.anthropic.com/v1", key_env: "ANTHROPIC_API_KEY" },
} as const satisfies Record<string, Gateway>;

export const NO_SUBSCRIPTIONS = "Subscription logins (ChatGPT, Claude Pro or Max) do not work: use an API key.";
const SUBSCRIPTION_NAME = /subscription|login|oauth|chatgpt|claude.?(ai|pro|max)/i;

/** Refuses a bad choice before any job is read. */
export function checkGatewayChoice(choice: GatewayChoice, config: Config): void {
  const { provider } = choice;
  if (provider === undefined || provider === "native" || namedGateway(provider, config, choice)) return;
  throw new SealaneError("invalid_usage", `--provider: ${unknownGateway(provider, config)}`);
}

/** Decides, once, which gateway and model a job uses. */
export function resolveRoute(agent: Agent, config: Config, choice: GatewayChoice): Route {
  const model = modelOf(agent, config);
  const use = BACKENDS[agent.backend].gateway;
  if (use === "never" || (use === "named" && !agent.gateway)) return { gateway: null, model, advisor: agent.advisor };

  const name = choice.provider ?? agent.gateway ?? "native";
  const gateway = name === "native" ? nativeGateway(agent, model) : namedGateway(name, config, choice);
  if (!gateway) throw new SealaneError("invalid_input", `agent.gateway: ${unknownGateway(name, config)}`);
  if (sharedApis(agent.backend, gateway.kind).length === 0) {
    throw new SealaneError(
      "invalid_input",
      `agent.gateway: "${name}" is of kind ${gateway.kind}, which the ${agent.backend} back end cannot talk to. Name another gateway.`,
    );
  }
  if (gateway.key_env && agent.env.includes(gateway.key_env)) {
    throw new SealaneError(
      "invalid_input",
      `agent.env: ${gateway.key_env} would hand the gateway's key to the agent. Remove it: the proxy adds the key.`,
    );
  }
  if (gateway.kind !== "omniroute") return { gateway, model, advisor: agent.advisor };
  return { gateway, model: omnirouteModel(model, agent), advisor: omnirouteModel(agent.advisor, agent) };
}

function modelOf({ backend, tier, model }: Agent, config: Config): string | undefined {
  const resolved = tier ? config.tiers[backend]?.[tier] : model;
  if (tier && !resolved)
    throw new SealaneError("invalid_input", `agent.tier: the config has no tiers.${backend}.${tier}.`);
  return resolved;
}

function nativeGateway({ backend }: Agent, model = ""): Gateway {
  if (backend === "opencode" && /^(?!openai\/|anthropic\/)[^/]+\/./.test(model)) {
    throw new SealaneError(
      "invalid_input",
      "agent.model: the native gateway serves openai/… and anthropic/… only. For another provider, set agent.gateway.",
    );
  }
  const isAnthropic = backend === "claude" || (backend !== "codex" && /^(anthropic\/|claude-)/.test(model));
  return isAnthropic ? NATIVE_GATEWAYS.anthropic : NATIVE_GATEWAYS.openai;
}

function namedGateway(name: string, { gateways }: Config, { omnirouteBaseUrl }: GatewayChoice): Gateway | undefined {
  const configured = Object.hasOwn(gateways, name) ? gateways[name] : undefined;
  if (name === "omniroute") {
    return { ...configured, kind: "omniroute", name, url: omnirouteEndpoint(omnirouteBaseUrl ?? configured?.url) };
  }
  if (!configured) return undefined;
  const url = configured.url ? canonicalUrl(configured.url, configured.kind) : omnirouteEndpoint(omnirouteBaseUrl);
  return { ...configured, name, url };
}

function unknownGateway(name: string, { gateways }: Config): string {
  // What is not a name may be a URL with a secret in it.
  const shown = /^[\w.-]{1,64}$/.test(name) ? `"${name}"` : "of that name";
  if (SUBSCRIPTION_NAME.test(name)) return `there is no gateway ${shown}. ${NO_SUBSCRIPTIONS}`;
  const known = new Set(["native", "omniroute", ...Object.keys(gateways)]);
  return `the config has no gateway ${shown}. Add it under "gateways", or use one of ${[...known].join(", ")}.`;
}

/** OmniRoute calls its Codex provider `cx` or `codex`, and would send a bare name to whichever provider has it. */
function omnirouteModel(model: string | undefined, { backend }: Agent): string | undefined {
  if (model && backend === "codex" && !model.includes("/")) return `cx/${model}`;
  return model?.replace(/^((cx|codex)\/)+/, "cx/");
}
