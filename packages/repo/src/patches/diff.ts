import { LIMITS, MIB, SealaneError } from "@sealane/records";
import { gitFailure, tryGit } from "../git.ts";
import type { ObjectStore } from "../objects/store.ts";

const DIFF = ["diff-tree", "-r", "-p", "--binary", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv"];

export async function makePatch({ env }: ObjectStore, from: string, to: string): Promise<Buffer> {
  if (from === to) return Buffer.alloc(0);
  const result = await tryGit([...DIFF, from, to], { env, maxBytes: LIMITS.patchBytes });
  if (result.tooLarge) {
    const message = `The patch is larger than ${LIMITS.patchBytes / MIB} MiB. Split the work, or add large files to .gitignore.`;
    throw new SealaneError("unsupported_change", message);
  }
  if (result.exitCode !== 0) throw gitFailure(DIFF, result);
  return result.stdout;
}
