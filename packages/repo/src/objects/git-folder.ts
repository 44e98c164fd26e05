import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { algorithmOf } from "./format.ts";

/** For the repositories in which git works for us. What it writes there is short-lived. */
export const HOST_CONFIG = "[core]\n\tbare = true\n\tfsync = none\n\tcompression = 1\n\tsafecrlf = false\n";

/** Makes a repository that knows one commit and none of its parents. It has no objects, refs or hooks yet. */
export function makeGitFolder(gitDir: string, commit: string, config: string): void {
  for (const folder of ["objects/pack", "refs/heads", "info"]) mkdirSync(join(gitDir, folder), { recursive: true });
  const format =
    algorithmOf(commit) === "sha1"
      ? "[core]\n\trepositoryformatversion = 0\n"
      : "[core]\n\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n";
  writeFileSync(join(gitDir, "config"), format + config);
  writeFileSync(join(gitDir, "HEAD"), "ref: refs/heads/main\n");
  writeFileSync(join(gitDir, "shallow"), `${commit}\n`);
}

/** Lends git the objects in these folders, without the config or refs of the repositories that they belong to. */
export function alternatesOf(folders: readonly string[]): Record<string, string> {
  const quoted = folders.map((folder) => `"${folder.replace(/["\\]/g, "\\$&")}"`);
  return { GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted.join(":") };
}
