import { dirname } from "node:path";
import { SealaneError } from "@sealane/records";
import { execa } from "execa";

export interface ResolvedBase {
  /** The repository's real, absolute path. */
  repo: string;
  commit: string;
  tree: string;
}

export async function resolveBase(repo: string, revision: string): Promise<ResolvedBase> {
  const names = [`${revision}^{commit}`, `${revision}^{tree}`];
  const result = await execa("git", ["-C", repo, "rev-parse", ...names], { reject: false });
  const [commit, tree] = result.stdout.split("\n");
  if (result.failed || !commit || !tree) throw new SealaneError("invalid_input", result.stderr);
  return { repo, commit, tree };
}

/** Whether git tracks this file, or anything under this folder. */
export async function isTracked(path: string): Promise<boolean> {
  const result = await execa("git", ["-C", dirname(path), "ls-files", "--", path], { reject: false });
  return result.stdout !== "";
}

export async function hasUncommittedChanges(repo: string): Promise<boolean> {
  const result = await execa("git", ["-C", repo, "status", "--porcelain"], { reject: false });
  return result.stdout !== "";
}

/** The path at which the commit holds exactly this content, if it does. */
export async function findContent(base: ResolvedBase, content: Uint8Array): Promise<string | undefined> {
  const { stdout: blob } = await execa("git", ["-C", base.repo, "hash-object", "--stdin"], { input: content });
  const { stdout } = await execa("git", ["-C", base.repo, "ls-tree", "-r", base.commit]);
  return stdout
    .split("\n")
    .find((line) => line.includes(blob))
    ?.split("\t")[1];
}
