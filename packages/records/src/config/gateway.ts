import * as z from "zod/mini";
import { optional, refuser, strict, text, variableName } from "../fields.ts";
import { GATEWAY_KINDS } from "./gateway-kinds.ts";
import { urlFault } from "./gateway-url.ts";

const gatewayConfigSchema = strict({
  kind: z.enum(GATEWAY_KINDS),
  url: optional(text, "The API's base, with or without /v1. Only OmniRoute has a default."),
  allow_http: optional(z.boolean(), "Accepts plain HTTP to a host that is not loopback."),
  key_env: optional(variableName, "The variable that holds the key."),
  key_command: optional(text, "A shell string that prints the key."),
  models: optional(z.array(text).check(z.minLength(1)), "Patterns of the models that may be used. Default: any."),
  providers: optional(
    z.array(text).check(z.minLength(1)),
    "The only providers that the gateway's model list may show.",
  ),
}).check(
  z.superRefine(({ kind, url, allow_http, key_env, key_command }, context) => {
    const refuse = refuser(context);
    const fault = url && urlFault(url, kind, allow_http);

    if (fault) refuse("url", fault);
    if (url === undefined && kind !== "omniroute") refuse("url", "is required");
    if (key_env && key_command) refuse("key_command", "give key_env or key_command, not both");
    if (kind === "omniroute" && (key_env || key_command))
      refuse(key_env ? "key_env" : "key_command", "OmniRoute takes no key");
  }),
);

export const gatewaysSchema = z.record(z.string(), gatewayConfigSchema).check(
  z.superRefine((gateways, context) => {
    for (const [name, { kind }] of Object.entries(gateways)) {
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [name], message });

      if (!/^[A-Za-z0-9][\w.-]{0,63}$/.test(name)) refuse('a name has up to 64 letters, digits, ".", "_" or "-"');
      if (name === "native") refuse("this name always means the vendor's own API; choose another");
      if (name === "omniroute" && kind !== "omniroute") refuse('this name needs "kind": "omniroute"');
    }
  }),
);

/** A gateway as a job is pinned to it. It says where the key is found, and never holds it. */
export interface Gateway extends z.output<typeof gatewayConfigSchema> {
  name: string;
  url: string;
}
