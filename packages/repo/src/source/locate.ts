import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export interface Source {
  /** Naming it outright keeps git from searching, and from refusing a repository that another user owns. */
  env: { GIT_DIR: string; GIT_WORK_TREE?: string };
  /** What linked worktrees share: objects, config and LFS files. */
  common: string;
}

const pathIn = (file: string): string =>
  resolve(dirname(file), readFileSync(file, "utf8").replace(/^gitdir: |[\r\n]+$/g, ""));

/** The repository whose top folder, or git folder, is exactly `repo`. */
export function locateSource(repo: string): Source | undefined {
  const dotGit = join(repo, ".git");
  const hasWorkTree = existsSync(dotGit);
  const folder = hasWorkTree ? dotGit : repo;
  const gitDir = hasWorkTree && statSync(dotGit).isFile() ? pathIn(dotGit) : folder;
  const common = existsSync(join(gitDir, "commondir")) ? pathIn(join(gitDir, "commondir")) : gitDir;
  if (!hasWorkTree && !(existsSync(join(gitDir, "HEAD")) && existsSync(join(common, "objects")))) return undefined;
  return { env: { GIT_DIR: gitDir, ...(hasWorkTree && { GIT_WORK_TREE: repo }) }, common };
}

/** The source's object folder, and those that it borrows from. */
export function objectFolders({ common }: Source): string[] {
  const folders = new Set([join(common, "objects")]);
  for (const folder of folders) {
    const list = join(folder, "info/alternates");
    const lines = existsSync(list) ? readFileSync(list, "utf8").split("\n") : [];
    const others = lines.filter((line) => line && !line.startsWith("#")).map((line) => resolve(folder, line));
    for (const other of others.filter(existsSync)) folders.add(realpathSync(other));
  }
  return [...folders];
}

/** Every place that holds the repository's history or a checkout of it. A sandbox must see none of them. */
export function gitFolders(repo: string): string[] {
  const source = locateSource(repo);
  if (!source) return [repo];
  const linked = join(source.common, "worktrees");
  const pointers = existsSync(linked) ? readdirSync(linked).map((name) => join(linked, name, "gitdir")) : [];
  const gitDirs = [source.common, ...objectFolders(source).map(dirname), ...pointers.filter(existsSync).map(pathIn)];
  const places = gitDirs.map((folder) => (basename(folder) === ".git" ? dirname(folder) : folder));
  return [...new Set([repo, ...places].filter(existsSync).map((place) => realpathSync(place)))];
}
