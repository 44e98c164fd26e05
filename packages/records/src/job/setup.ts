import * as z from "zod/mini";
import { described, glob, optional, seconds, strict, text, variableName, withDefault } from "../fields.ts";
import { egressSchema } from "./egress.ts";

export const setupSchema = strict({
  command: described(text, "The shell string that installs dependencies."),
  egress: egressSchema,
  inputs: optional(
    z.array(glob),
    "Files that the result depends on. Default: manifests, lockfiles, and what it reads.",
  ),
  env: withDefault(z.array(variableName), [], "Names of variables that only setup sees."),
  env_for_patches: withDefault(z.boolean(), false, "Also passes env when setup runs again on a patch's code."),
  timeout_s: withDefault(seconds, 1800),
});

export type Setup = z.output<typeof setupSchema>;
