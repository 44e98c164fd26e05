import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { statsOf } from "./host-files.ts";

const SYSTEM_TOPS = ["/", "/usr", "/usr/local"];

export function isExecutable(path: string): boolean {
  const stats = statsOf(path);
  return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0;
}

/** Relative entries are left out: they lead into whatever folder a program starts in. */
export function foldersOnPath(path = process.env.PATH ?? ""): string[] {
  return [
    ...new Set(
      path
        .split(":")
        .filter(isAbsolute)
        .map((folder) => resolve(folder)),
    ),
  ];
}

/** The PATH for what runs on the host. `npm run`, direnv and venvs put a repository's folders on the operator's. */
export function hostPath(): string {
  // An empty PATH would mean the current folder.
  return foldersOnPath().filter(isOperatorsOwn).join(":") || "/usr/bin:/bin";
}

/** Where a program that may run on the host is. */
export function findHostProgram(name: string): string | undefined {
  return foldersOnPath()
    .map((folder) => join(folder, name))
    .find((path) => isExecutable(path) && isOperatorsOwn(dirname(path)));
}

/** The nearest folder, from this one upwards, that has a .git. */
export function workTreeAround(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : workTreeAround(dirname(folder));
}

function isOperatorsOwn(folder: string): boolean {
  if (!existsSync(folder) || folder.endsWith("/node_modules/.bin")) return false;
  return [...new Set([folder, realpathSync.native(folder)])]
    .map(workTreeAround)
    .every((top) => !top || isNoProject(top));
}

// People keep HOME in git, and nvm, pyenv and their like install themselves there as clones.
function isNoProject(top: string): boolean {
  if (SYSTEM_TOPS.includes(top)) return true;
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : "";
  const real = realpathSync.native(top);
  return real === home || (dirname(real) === home && basename(real).startsWith("."));
}
