import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { childrenOf, isExecutable, isWithin, pathsIn, realPathOf } from "@sealane/records";
import { keptBesidePrograms, settingsIn } from "./credentials.ts";

export interface Toolchains {
  /** Host paths to show. */
  paths: string[];
  /** Files among them that may hold a credential. */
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

/** A folder of executables, with the parts of its installation that they need. */
export function installationOf(folder: string, home: string): string[] {
  const prefix = dirname(folder);
  // A project's lib is its source, unless it is a version manager such as ~/.pyenv.
  const isProject = prefix !== home && existsSync(join(prefix, ".git")) && !basename(prefix).startsWith(".");
  // A folder of another name, such as ~/scripts, may hold anything beside them.
  const isInstalled = ["bin", "sbin", "shims"].includes(basename(folder)) && !isProject;
  if (!isInstalled) return pathsIn(folder).filter(isExecutable).slice(0, 200);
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

/** The tools in these folders that live under the operator's HOME. */
export function findToolchains(home: string, onPath: string[]): Toolchains {
  const folders = onPath.filter((folder) => {
    const real = realPathOf(folder);
    return real !== home && isWithin(real, home) && existsSync(real);
  });
  const paths = folders.flatMap((folder) => {
    const real = realPathOf(folder);
    const parts = installationOf(real, home);
    // PATH may name the folder through a link, as fnm's does.
    return [...(parts.includes(real) ? [folder] : []), ...parts, ...linkedFrom(real, home)];
  });
  const versions = paths.filter((path) => basename(path) === "versions").flatMap(pathsIn);
  const credentials = [
    ...versions.flatMap(settingsIn),
    ...folders.flatMap((folder) => keptBesidePrograms(realPathOf(folder), home)),
  ];
  // The official Rust images keep rustup under /usr/local.
  const shown = [...folders, ...onPath.filter((folder) => isWithin(folder, "/usr"))];
  if (!shown.some((folder) => existsSync(join(folder, "rustup")))) return { paths, credentials, env: {} };

  const rustup = resolve(process.env["RUSTUP_HOME"] || join(home, ".rustup"));
  paths.push(
    ...["toolchains", "update-hashes", "settings.toml"]
      .map((name) => join(rustup, name))
      .filter((path) => existsSync(path)),
  );
  return { paths, credentials, env: { RUSTUP_HOME: rustup } };
}
