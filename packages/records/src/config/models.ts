import { type BackendName, CLAUDE_ALIASES } from "../backends.ts";
import { nameMatcher } from "../globs.ts";
import type { Gateway } from "./gateway.ts";

/** Printable ASCII less the comma, which LiteLLM reads as a list of models. */
export const MODEL_NAME = /^[!-+\--~]{1,200}$/;

interface Routed {
  agent: { backend: BackendName; model?: string | undefined };
  gateway: Gateway | null;
}

/** The name that the gateway sees for the job's model, or for another such as its advisor. */
export function wireModel({ agent, gateway }: Routed, model = agent.model): string | undefined {
  if (agent.backend !== "opencode" || !model) return model;
  // OmniRoute picks its provider by the prefix. Any other gateway is the provider.
  if (gateway?.kind === "omniroute" && !model.startsWith(`${gateway.name}/`)) return model;
  return model.slice(model.indexOf("/") + 1);
}

/** Claude Code turns a closing `[1m]` into a header. */
export function withoutContextMark(model: string): string {
  return model.replace(/\[1m\]$/i, "");
}

/** What the job's CLI will send as its model. Claude Code expands aliases. */
export function sentModelPattern(job: Routed): string | undefined {
  const model = wireModel(job);
  if (job.agent.backend !== "claude" || !model) return model;
  const name = withoutContextMark(model);
  return CLAUDE_ALIASES.includes(name) ? `claude-${name}-*` : name;
}

/** `deny_models` holds in any letter case, and behind any provider prefix. */
export function deniedModelMatcher(patterns: readonly string[]): (model: string) => boolean {
  const matches = nameMatcher(patterns.map((pattern) => pattern.toLowerCase()));
  return (model) => {
    const parts = model.toLowerCase().split("/");
    return parts.some((_, index) => matches(parts.slice(index).join("/")));
  };
}
