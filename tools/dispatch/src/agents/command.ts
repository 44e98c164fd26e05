import type { Gateway } from "@sealane/records";
import { type Adapter, GATEWAY_ORIGIN, NOTES_FILE, PLACEHOLDER_KEY } from "./adapter.ts";

const OPENAI = { OPENAI_BASE_URL: `${GATEWAY_ORIGIN}/v1`, OPENAI_API_KEY: PLACEHOLDER_KEY };
const ANTHROPIC = { ANTHROPIC_BASE_URL: GATEWAY_ORIGIN, ANTHROPIC_API_KEY: PLACEHOLDER_KEY };

const VARIABLES_OF_KIND: Record<Gateway["kind"], Record<string, string>> = {
  openai: OPENAI,
  anthropic: ANTHROPIC,
  omniroute: { ...OPENAI, ...ANTHROPIC },
};

export const command: Adapter = {
  launch: ({ job: { agent, gateway }, prompt, model, hasNotes }) => ({
    argv: ["sh", "-c", agent.command ?? ""],
    stdin: prompt,
    env: {
      ...(gateway && VARIABLES_OF_KIND[gateway.kind]),
      ...(model && { SEALANE_MODEL: model }),
      ...(agent.effort && { SEALANE_EFFORT: agent.effort }),
      ...(hasNotes && { SEALANE_NOTES: NOTES_FILE }),
    },
  }),
};
