import * as z from "zod";
import { glob, seconds, strict, text, variableName } from "../fields.ts";
import { egressSchema } from "./egress.ts";

export const setupSchema = strict({
  command: text.describe("The shell string that installs dependencies."),
  egress: egressSchema,
  inputs: z.array(glob).optional().describe("Files that the result depends on. Default: manifests and lockfiles."),
  env: z.array(variableName).default([]).describe("Names of variables that only setup sees."),
  timeout_s: seconds.default(1800),
});

export type Setup = z.output<typeof setupSchema>;
