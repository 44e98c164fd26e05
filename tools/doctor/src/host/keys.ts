import { resolveKey } from "@sealane/proxy";
import { type Config, type Gateway, NATIVE_GATEWAYS } from "@sealane/records";
import { findSigningKey } from "@sealane/store";
import { attempt, type Check } from "./check.ts";

/** Whether each key is set. No value is shown, and no gateway is called. */
export function checkKeys({ gateways }: Config): Promise<Check[]> {
  const configured = Object.entries(gateways).map(([name, gateway]) => ({ ...gateway, name, url: gateway.url ?? "" }));
  return Promise.all([
    ...Object.values(NATIVE_GATEWAYS).map((gateway) => checkKey(`key native ${gateway.kind}`, gateway)),
    ...configured.map((gateway) => checkKey(`key ${gateway.name}`, gateway)),
    attempt("signing key", "fail", () =>
      findSigningKey() ? "Found. `receipt key` prints its public half." : "None yet. The first receipt makes one.",
    ),
  ]);
}

function checkKey(name: string, gateway: Gateway): Promise<Check> {
  return attempt(name, "absent", async () => {
    // The command may well call a vault, or ask for a password.
    if (gateway.key_command) return "It comes from key_command, which was not run.";
    return (await resolveKey(gateway)) ? `${gateway.key_env} is set.` : "The gateway takes no key.";
  });
}
