import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { childrenOf, isExecutable, realPathOf, statsOf } from "@sealane/records";

const REGISTRY_SETTINGS = ["pip.conf", ".condarc", "etc/npmrc", "cargo/credentials", "cargo/credentials.toml"];
// The parts of /usr where people, and not packages, put things. Container images keep their application in /usr/src.
const OPERATORS_PARTS = ["/usr/etc", "/usr/local/etc", "/usr/src", "/usr/local/src"];
// uv leaves these in ~/.local/bin, and a folder that is shown whole is quicker to mount.
const INSTALLERS_OWN = /^env(\.fish)?$/;
const PROJECT_SECRETS = /^\.(env(\..*)?|envrc|npmrc|netrc)$/;

/** The registry settings that an installation keeps within itself. */
export function settingsIn(prefix: string): string[] {
  return REGISTRY_SETTINGS.map((name) => join(prefix, name)).filter((path) => existsSync(path));
}

/** Dot files, and in the folders that people fill by hand, all that is no program. */
export function keptBesidePrograms(folder: string, home: string): string[] {
  const isByHand = [home, join(home, ".local")].includes(dirname(folder));
  return childrenOf(folder)
    .filter((entry) => !entry.isSymbolicLink() && !INSTALLERS_OWN.test(entry.name))
    .map(({ name }) => join(folder, name))
    .filter((path) => basename(path).startsWith(".") || (isByHand && !isExecutable(path)));
}

/** The agent's user is the operator's on the host, so a file's mode alone does not keep it out. */
export function systemCredentials(): string[] {
  const found = [
    ...["/usr", "/usr/local"].flatMap(settingsIn),
    ...OPERATORS_PARTS.flatMap((part) => privateIn(part, 2)),
  ];
  return found.map(realPathOf);
}

function privateIn(folder: string, depth: number): string[] {
  return childrenOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return [];
    if (PROJECT_SECRETS.test(entry.name) || !((statsOf(path)?.mode ?? 0) & 0o004)) return [path];
    return entry.isDirectory() && depth > 1 ? privateIn(path, depth - 1) : [];
  });
}
