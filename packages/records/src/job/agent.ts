import * as z from "zod";
import { BACKEND_NAMES, BACKENDS, EFFORTS, TIERS } from "../backends.ts";
import { count, refuser, strict, text, variableName } from "../fields.ts";
import { egressSchema } from "./egress.ts";

export const agentSchema = strict({
  backend: z.enum(BACKEND_NAMES),
  model: text.optional(),
  tier: z.enum(TIERS).optional().describe("Resolves to a model through the config's tiers."),
  effort: z.enum(EFFORTS).optional(),
  gateway: text.optional().describe("A gateway in the config, omniroute, or native (the default)."),
  advisor: text.optional().describe("A second model that the worker may consult."),
  command: text.optional().describe("The shell string that the command back end runs."),
  patch: z.string().nullable().optional().describe("The diff that the patch back end applies."),
  patch_file: text.optional(),
  egress: egressSchema,
  env: z.array(variableName).default([]).describe("Names of variables to pass in."),
  retries: count.max(10).default(2).describe("Further attempts after a transient failure."),
  allow_same_family: z.boolean().default(false).describe("Lets a model review its own family's patch."),
}).superRefine((agent, context) => {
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
});
