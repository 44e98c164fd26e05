import * as z from "zod";
import { strict, text, variableName } from "../fields.ts";

export const gatewayConfigSchema = strict({
  kind: z.enum(["openai", "anthropic", "omniroute"]),
  url: text.optional(),
  key_env: variableName.optional().describe("The variable that holds the key."),
  key_command: text.optional().describe("A shell string that prints the key."),
  models: z.array(text).optional().describe("Patterns of the models that may be used. Default: any."),
  providers: z.array(text).optional().describe("The only providers that the gateway's model list may show."),
});

/** A gateway as a job is pinned to it. It says where the key is found, and never holds it. */
export interface Gateway extends z.output<typeof gatewayConfigSchema> {
  name: string;
  url: string;
}

export const provenanceSchema = z.object({
  provider: z.literal("omniroute"),
  endpoint: z.string(),
  pass_through: z.literal("not_attested"),
});

export type Provenance = z.output<typeof provenanceSchema>;

/** OmniRoute may change a request after the proxy, so whatever went through it says so. */
export function provenanceOf(gateway: Gateway | null): Provenance | undefined {
  if (gateway?.kind !== "omniroute") return undefined;
  return { provider: "omniroute", endpoint: gateway.url, pass_through: "not_attested" };
}
