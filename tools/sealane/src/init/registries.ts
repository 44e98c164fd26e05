import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { hostPath, SealaneError } from "@sealane/records";
import { execa } from "execa";
import { parse } from "smol-toml";

/** An `egress` entry and a URL, both without the credentials that the address may hold. */
interface Registry {
  host: string;
  url: string;
}

export async function npmRegistry(): Promise<Registry> {
  const address = await ask("npm", ["config", "get", "registry", "--global", "--no-update-notifier"]);
  if (address) return registryAt(address, "npm's registry");
  throw new SealaneError(
    "invalid_usage",
    "`npm config get registry` gives no address. Install npm, or set npm_config_registry to a URL with no password.",
  );
}

export async function pipMirror(): Promise<Registry | undefined> {
  const address =
    process.env.PIP_INDEX_URL || (await ask("python3", ["-I", "-m", "pip", "config", "get", "global.index-url"]));
  return address ? registryAt(address, "pip's index-url") : undefined;
}

export function cargoMirror(): Registry | undefined {
  type Entries = Record<string, Record<string, string> | undefined>;
  const path = join(process.env.CARGO_HOME || join(homedir(), ".cargo"), "config.toml");
  if (!existsSync(path)) return undefined;
  const text = new TextDecoder().decode(readFileSync(path));
  const { source, registries } = parse(text) as { source?: Entries; registries?: Entries };
  const name = source?.["crates-io"]?.["replace-with"] ?? "";
  const address = /^sparse\+(.*)/.exec(source?.[name]?.registry ?? registries?.[name]?.index ?? "")?.[1];
  return address ? registryAt(address, `The mirror in ${path}`) : undefined;
}

/** Asked away from the repository, whose files could otherwise choose the host, or the program that answers. */
async function ask(program: string, args: string[]): Promise<string> {
  const { failed, stdout } = await execa(program, args, {
    cwd: "/",
    env: { PATH: hostPath() },
    stdin: "ignore",
    timeout: 60_000,
    reject: false,
  });
  return failed ? "" : stdout.trim();
}

function registryAt(address: string, subject: string): Registry {
  if (!/^https?:/.test(address) || !URL.canParse(address))
    throw new SealaneError("invalid_usage", `${subject} is not an HTTP or HTTPS address. Set it to one.`);
  const { protocol, hostname, port, origin, pathname } = new URL(address);
  return { host: `${hostname}:${port || (protocol === "http:" ? 80 : 443)}`, url: origin + pathname };
}
