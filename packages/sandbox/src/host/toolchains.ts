import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { isWithin } from "../folders/paths.ts";
import { childrenOf, pathsIn, realPathOf, statsOf } from "./files.ts";

export interface Toolchains {
  /** Host paths to show. */
  paths: string[];
  /** Files among them, or in the system's folders, that may hold a credential. */
  credentials: string[];
  env: Record<string, string>;
}

// What a program looks for beside its bin folder. `etc` and dot files are left out: credentials live there.
const LIBRARIES = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];
// Further parts of an installation, by a file that marks its kind: a JDK, Go, Maven, a version manager.
const KINDS: Record<string, string[]> = {
  "bin/javac": ["conf", "jmods", "release"],
  "bin/gofmt": ["pkg", "src", "go.env", "VERSION"],
  "bin/m2.conf": ["boot", "conf/logging"],
  shims: ["bin", "versions", "version", "installs", "plugins", "pyenv.d", "rbenv.d", "nodenv.d"],
};
// Registry settings that an installation keeps within itself.
const CREDENTIALS = ["pip.conf", ".condarc", "etc/npmrc"];

export const isExecutable = (path: string): boolean => {
  const stats = statsOf(path);
  return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0;
};

/** A folder of executables, with the parts of its installation that they need. */
export function installationOf(folder: string, home: string): string[] {
  // A folder of another name, such as ~/scripts, may hold anything beside them.
  if (!["bin", "sbin", "shims"].includes(basename(folder))) return pathsIn(folder).filter(isExecutable).slice(0, 200);
  const prefix = dirname(folder);
  if (prefix === home) return [folder];
  const parts = Object.entries(KINDS).flatMap(([mark, names]) => (existsSync(join(prefix, mark)) ? names : []));
  return [folder, ...[...LIBRARIES, ...parts].map((name) => join(prefix, name))].filter((path) => existsSync(path));
}

/** What the links in a folder lead to, as pipx, uv and npm leave them in ~/.local/bin. */
function linkedFrom(folder: string, home: string): string[] {
  return childrenOf(folder)
    .filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => realPathOf(join(folder, name)))
    .filter((target) => isWithin(target, home) && isExecutable(target))
    .flatMap((target) => (basename(dirname(target)) === "bin" ? installationOf(dirname(target), home) : [target]));
}

export function foldersOnPath(): string[] {
  return [...new Set((process.env["PATH"] ?? "").split(":").filter(isAbsolute))].map((folder) => resolve(folder));
}

/** The tools on PATH that live under the operator's HOME. */
export function findToolchains(home: string): Toolchains {
  const folders = foldersOnPath().filter((folder) => {
    const real = realPathOf(folder);
    return real !== home && isWithin(real, home) && existsSync(real);
  });
  const paths = folders.flatMap((folder) => {
    const real = realPathOf(folder);
    const parts = installationOf(real, home);
    // PATH may name the folder through a link, as fnm's does.
    return [...(parts.includes(real) ? [folder] : []), ...parts, ...linkedFrom(real, home)];
  });
  const prefixes = ["/usr", "/usr/local", ...paths.filter((path) => basename(path) === "versions").flatMap(pathsIn)];
  const credentials = [
    ...prefixes.flatMap((prefix) => CREDENTIALS.map((name) => join(prefix, name))).filter((path) => existsSync(path)),
    ...folders.flatMap((folder) => pathsIn(realPathOf(folder))).filter((path) => basename(path).startsWith(".")),
  ];
  if (!folders.some((folder) => existsSync(join(folder, "rustup")))) return { paths, credentials, env: {} };

  const rustup = resolve(process.env["RUSTUP_HOME"] || join(home, ".rustup"));
  paths.push(
    ...["toolchains", "update-hashes", "settings.toml"]
      .map((name) => join(rustup, name))
      .filter((path) => existsSync(path)),
  );
  return { paths, credentials, env: { RUSTUP_HOME: rustup } };
}
