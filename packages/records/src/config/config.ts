import * as z from "zod";
import { BACKEND_NAMES, TIERS } from "../backends.ts";
import { strict, text } from "../fields.ts";
import { gatewaysSchema } from "./gateway.ts";
import { pushSchema } from "./push.ts";
import { sandboxSchema } from "./sandbox.ts";

export const configSchema = strict({
  $schema: z.string().optional(),
  gateways: gatewaysSchema.default({}),
  tiers: z.partialRecord(z.enum(BACKEND_NAMES), z.partialRecord(z.enum(TIERS), text)).default({}),
  deny_models: z.array(text).default([]).describe("Patterns of models that no job may use."),
  sandbox: sandboxSchema.default({}),
  push: pushSchema.prefault({}),
});

export type Config = z.output<typeof configSchema>;
