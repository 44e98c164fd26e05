import { canonicalJson, type Gateway, hostPath, NO_SUBSCRIPTIONS, SealaneError } from "@sealane/records";
import { execa } from "execa";
import memoize from "memoize";

const COMMAND_TIMEOUT_MS = 60_000;
const KEY_BYTES = 16_384;

/** The gateway's key, or nothing if it takes none. No message ever quotes it. */
export async function resolveKey(gateway: Gateway, signal?: AbortSignal): Promise<string | undefined> {
  const { name, key_env, key_command } = gateway;
  if (!key_env && !key_command) return undefined;
  const refuse = (fault: string): never => {
    throw new SealaneError("missing_key", `Gateway "${name}": ${key_env ?? "key_command"} ${fault}`);
  };
  const key = (key_command ? await printedBy(key_command, refuse, signal) : process.env[key_env ?? ""])?.trim();

  if (!key && key_command) return refuse("printed nothing. It must print the key on stdout.");
  if (!key)
    return refuse(`is not set. Export it for g5-gate and dispatch.${name === "native" ? ` ${NO_SUBSCRIPTIONS}` : ""}`);
  if (!/^[!-~]+$/.test(key)) return refuse("must give the key alone: one word of printable ASCII.");
  if (isLoginToken(key, gateway)) return refuse(`gives a login token. ${NO_SUBSCRIPTIONS}`);
  return key;
}

/** As `resolveKey`, but it asks only once for each gateway, since a key_command may be slow. */
export function rememberingKeys(): typeof resolveKey {
  return memoize(resolveKey, { cacheKey: ([gateway]) => canonicalJson(gateway) });
}

// A ChatGPT login is a JWT, but so are the proper keys of some other gateways.
function isLoginToken(key: string, { name }: Gateway): boolean {
  return key.startsWith("sk-ant-oat") || (name === "native" && key.startsWith("eyJ"));
}

async function printedBy(command: string, refuse: (fault: string) => never, signal?: AbortSignal): Promise<string> {
  const stop = AbortSignal.any([AbortSignal.timeout(COMMAND_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  // stdin holds the jobs, and stderr may hold the key.
  const child = execa("/bin/sh", ["-c", command], {
    env: { PATH: hostPath() },
    stdin: "ignore",
    stderr: "ignore",
    cancelSignal: stop,
    maxBuffer: KEY_BYTES,
    reject: false,
  });
  // The shell's own children would keep the pipe open after it is ended.
  stop.addEventListener("abort", () => child.stdout.destroy());
  const { failed, exitCode, stdout } = await child;
  signal?.throwIfAborted();
  if (!failed) return stdout;
  const cause = stop.aborted
    ? `did not finish in ${COMMAND_TIMEOUT_MS / 1000} s`
    : `failed (exit code ${exitCode ?? "none"})`;
  if (exitCode === 127)
    return refuse("was not found. Folders of repositories are off its PATH, so give the program's path.");
  return refuse(`${cause}. Run it in a shell to see why.`);
}
