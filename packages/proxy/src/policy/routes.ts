import type { Api, PolicyRoute } from "@sealane/records";

export const ROUTES: Record<Api, PolicyRoute> = {
  responses: { method: "POST", path: "/v1/responses", queries: [], api: "responses" },
  messages: { method: "POST", path: "/v1/messages", queries: ["beta=true"], api: "messages" },
  chat: { method: "POST", path: "/v1/chat/completions", queries: [], api: "chat" },
};

/** What the CLIs send that changes how a request is read, or that keeps a conversation on its prompt cache. */
export const PASSED_HEADERS: Record<Api, string[]> = {
  responses: [
    "originator",
    "session-id",
    "thread-id",
    "x-client-request-id",
    "x-codex-beta-features",
    "x-codex-window-id",
    "x-openai-internal-codex-responses-lite",
  ],
  messages: ["anthropic-beta", "anthropic-version", "x-app", "x-claude-code-session-id"],
  chat: ["x-session-affinity", "x-session-id"],
};

/** The request targets of a route. They are compared as sent, so no decoding can make another one equal. */
export function targetsOf({ path, queries }: PolicyRoute): string[] {
  return [path, ...queries.map((query) => `${path}?${query}`)];
}

export function upstreamUrl(upstream: string, target: string): string {
  return upstream + target.slice("/v1".length);
}

export function keyHeader(api: Api, key: string): [name: string, value: string] {
  return api === "messages" ? ["x-api-key", key] : ["authorization", `Bearer ${key}`];
}
