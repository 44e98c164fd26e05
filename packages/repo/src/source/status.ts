import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { rawOf, SealaneError, workTreeAround } from "@sealane/records";
import { runGit, tryGit } from "../git.ts";
import { pathOfText } from "../paths.ts";
import { sourceAt } from "./base.ts";

/** Whether git tracks this file, or anything under this folder. Throws if it cannot tell. */
export async function isTracked(path: string): Promise<boolean> {
  const folder = realpathSync(dirname(path));
  const top = workTreeAround(folder);
  if (!top) return false;
  const { env } = sourceAt(top);
  if (indexLacks(env.GIT_DIR, basename(path))) return false;
  const pathspec = `:(literal,icase)${relative(top, join(folder, basename(path)))}`;
  const { exitCode, stdout, stderr } = await tryGit(["ls-files", "--", pathspec], { cwd: top, env });
  if (exitCode === 0) return stdout.length > 0;
  throw new SealaneError(
    "git_failed",
    `git cannot tell whether it tracks ${path}: ${stderr}. If you trust it, name it with --state or --config.`,
  );
}

/** Spares every tool a process at its start. A plain index spells out each path, so a name not in it is not tracked. */
function indexLacks(gitDir: string, name: string): boolean {
  try {
    const index = rawOf(readFileSync(join(gitDir, "index"))).toLowerCase();
    const isSplit = readdirSync(gitDir).some((file) => file.startsWith("sharedindex."));
    const isPlain = /^dirc\0\0\0[\x02\x03]/.test(index) && !isSplit && !index.includes("sdir\0");
    return isPlain && !index.includes(pathOfText(name).toLowerCase());
  } catch {
    return false;
  }
}

/** Untracked files that `isExempt` picks, by their path from the top, do not count. */
export async function hasUncommittedChanges(
  repo: string,
  isExempt = (_path: string): boolean => false,
): Promise<boolean> {
  const { env } = sourceAt(repo);
  if (!env.GIT_WORK_TREE || !existsSync(join(env.GIT_DIR, "index"))) return false;
  // The operator's own ignore rules and line endings decide what they would call a change.
  const options = { cwd: repo, env: { ...env, GIT_ALLOW_PROTOCOL: "" }, asOperator: true };
  const keys = (await runGit(["config", "--list", "--name-only", "-z"], options)).toString().split("\0");
  const filterKeys = keys.filter((key) => key.startsWith("filter."));
  // A name that is not UTF-8 cannot be overridden, and a hint is not worth running its filter.
  if (filterKeys.some((key) => key.includes("\ufffd"))) return false;
  const config = Object.fromEntries(filterKeys.map((key) => [key, ""]));
  // Looking inside a submodule would run git there, with filters of its own.
  const args = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"];
  const changes = async (...more: string[]): Promise<string[]> =>
    (await runGit([...args, ...more], { ...options, config }))
      .toString()
      .split("\0")
      .filter((entry) => entry && !(entry.startsWith("?? ") && isExempt(entry.slice("?? ".length))));
  const found = await changes();
  // A new folder may be large, so it is opened only if the answer depends on it.
  if (found.some((entry) => !entry.endsWith("/"))) return true;
  return found.length > 0 && (await changes("--untracked-files=all")).length > 0;
}
