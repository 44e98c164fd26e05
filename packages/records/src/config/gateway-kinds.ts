import { type Api, type BackendName, BACKENDS } from "../backends.ts";

export const GATEWAY_KINDS = ["openai", "anthropic", "omniroute"] as const;
export type GatewayKind = (typeof GATEWAY_KINDS)[number];

// Anthropic serves Chat Completions too, for OpenAI's clients.
const APIS_OF_KIND: Record<GatewayKind, readonly Api[]> = {
  openai: ["responses", "chat"],
  anthropic: ["messages", "chat"],
  omniroute: ["responses", "messages", "chat"],
};

/** The wire formats that a back end and a gateway have in common. */
export function sharedApis(backend: BackendName, kind: GatewayKind): Api[] {
  return BACKENDS[backend].apis.filter((api) => APIS_OF_KIND[kind].includes(api));
}
