import * as z from "zod/mini";
import { BACKEND_NAMES, TIERS } from "../backends.ts";
import { optional, strict, text, withDefault } from "../fields.ts";
import { gatewaysSchema } from "./gateway.ts";
import { pushSchema } from "./push.ts";
import { sandboxSchema } from "./sandbox.ts";

export const configSchema = strict({
  $schema: optional(z.string()),
  gateways: withDefault(gatewaysSchema, {}),
  tiers: withDefault(z.partialRecord(z.enum(BACKEND_NAMES), z.partialRecord(z.enum(TIERS), text)), {}),
  deny_models: withDefault(z.array(text), [], "Patterns of models that no job may use."),
  sandbox: withDefault(sandboxSchema, {}),
  push: z.prefault(pushSchema, {}),
});

export type Config = z.output<typeof configSchema>;
