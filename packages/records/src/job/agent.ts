import * as z from "zod/mini";
import { BACKEND_NAMES, BACKENDS, EFFORTS, TIERS } from "../backends.ts";
import { count, optional, refuser, strict, text, variableName, withDefault } from "../fields.ts";
import { egressSchema } from "./egress.ts";

export const agentSchema = strict({
  backend: z.enum(BACKEND_NAMES),
  model: optional(text),
  tier: optional(z.enum(TIERS), "Resolves to a model through the config's tiers."),
  effort: optional(z.enum(EFFORTS)),
  gateway: optional(text, "A gateway in the config, omniroute, or native (the default)."),
  advisor: optional(text, "A second model that the worker may consult."),
  command: optional(text, "The shell string that the command back end runs."),
  patch: optional(z.nullable(z.string()), "The diff that the patch back end applies."),
  patch_file: optional(text),
  egress: egressSchema,
  env: withDefault(z.array(variableName), [], "Names of variables to pass in."),
  retries: withDefault(count.check(z.maximum(10)), 2, "Further attempts after a transient failure."),
  allow_same_family: withDefault(z.boolean(), false, "Lets a model review its own family's patch."),
}).check(
  z.superRefine((agent, context) => {
    const refuse = refuser(context);
    const patches = [agent.patch, agent.patch_file].filter((patch) => patch !== undefined).length;

    if (agent.model && agent.tier) refuse("tier", "give model or tier, not both");
    if (agent.backend === "command" && !agent.command) refuse("command", "is required by the command back end");
    if (agent.backend !== "command" && agent.command) refuse("command", "is for the command back end only");
    if (agent.backend === "patch" && patches !== 1) refuse("patch", "give exactly one of patch and patch_file");
    if (agent.backend !== "patch" && patches > 0) refuse("patch", "is for the patch back end only");
    if (BACKENDS[agent.backend].gateway === "never" && agent.gateway && agent.gateway !== "native") {
      refuse("gateway", `the ${agent.backend} back end uses no gateway`);
    }
  }),
);
