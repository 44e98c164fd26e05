import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import {
  type Config,
  configSchema,
  LIMITS,
  messageOf,
  parseOrThrow,
  parseStrictJson,
  SealaneError,
} from "@sealane/records";
import { isTracked } from "@sealane/repo";
import { absolutePath } from "./paths.ts";

export interface LoadedConfig {
  config: Config;
  path?: string;
}

const DEFAULT_CONFIG = "sealane.json";

export async function loadConfig(flag: string | undefined, note: (message: string) => void): Promise<LoadedConfig> {
  const named = flag || process.env.SEALANE_CONFIG;
  const path = resolve(named || DEFAULT_CONFIG);
  if (named) return readConfig(path);
  if (existsSync(path)) {
    if (!(await isTracked(path))) return readConfig(path);
    note(`git tracks ${DEFAULT_CONFIG}, so it is not used. If you trust it, pass --config ${DEFAULT_CONFIG}.`);
  }
  return { config: parseOrThrow(configSchema, {}, "invalid_usage") };
}

function readConfig(path: string): LoadedConfig {
  let value: unknown;
  try {
    value = parseStrictJson(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)), LIMITS.depth);
  } catch (error) {
    throw new SealaneError("invalid_usage", `${path}: ${messageOf(error)}. The config must be plain JSON in UTF-8.`);
  }
  const config = parseOrThrow(configSchema, value, "invalid_usage", path);
  config.sandbox.mounts &&= config.sandbox.mounts.map((mount) => absolutePath(mount, dirname(path)));
  return { config, path };
}
