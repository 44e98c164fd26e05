import * as z from "zod";
import { glob, seconds, strict, text, variableName } from "../fields.ts";
import { egressSchema } from "./egress.ts";

export const setupSchema = strict({
  command: text.describe("The shell string that installs dependencies."),
  egress: egressSchema,
  inputs: z
    .array(glob)
    .optional()
    .describe("Files that the result depends on. Default: manifests, lockfiles, and what it reads."),
  env: z.array(variableName).default([]).describe("Names of variables that only setup sees."),
  env_for_patches: z.boolean().default(false).describe("Also passes env when setup runs again on a patch's code."),
  timeout_s: seconds.default(1800),
});

export type Setup = z.output<typeof setupSchema>;
