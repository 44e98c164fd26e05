import { rememberingKeys } from "@sealane/proxy";
import { type HeldKey, keysInVariables, passedVariables, type PinnedJob } from "@sealane/records";
import { findSigningKey } from "@sealane/store";

export interface HeldKeys {
  keys: HeldKey[];
  /** Those that cannot be had here. */
  missing: string[];
}

/** The keys that a job's run held, as far as this process can learn them. */
export class KeyRing {
  readonly #keyOf = rememberingKeys();
  #signingKeys: HeldKey[] | undefined;

  async keysOf(job: PinnedJob, signal: AbortSignal): Promise<HeldKeys> {
    const variables = passedVariables(job);
    const keys = [...(this.#signingKeys ??= signingKeys()), ...keysInVariables(variables, process.env)];
    const missing = variables.filter((name) => !process.env[name]);
    const { gateway } = job;
    if (gateway?.key_env || gateway?.key_command) {
      const name = gateway.key_env ?? `gateways.${gateway.name}.key_command`;
      const value = await this.#keyOf(gateway, signal).catch(() => undefined);
      if (value) keys.push({ name, value });
      else missing.push(name);
    }
    return { keys, missing };
  }
}

function signingKeys(): HeldKey[] {
  const der = findSigningKey()?.secret.export({ format: "der", type: "pkcs8" });
  if (!der) return [];
  const seed = der.subarray(-32);
  const values = [der.toString("base64"), seed.toString("hex"), seed.toString("base64url"), seed.toString("base64")];
  return values.map((value) => ({ name: "the signing key", value }));
}
