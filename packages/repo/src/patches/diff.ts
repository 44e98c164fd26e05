import { bytesOf, LIMITS, MIB, rawOf, SealaneError } from "@sealane/records";
import { gitFailure, tryGit } from "../git.ts";
import type { ObjectStore } from "../objects/store.ts";
import { halvesOf } from "./text.ts";

const DIFF = ["diff-tree", "-r", "-p", "--binary", "--full-index", "--no-renames", "--no-ext-diff", "--no-textconv"];

// Some releases of git cannot read back their own header if a folder's name ends in a space, unless it is quoted.
const SPACED_FOLDER = /(?<![^\n])diff --git (a\/[^\n]* \/[^\n]*)/g;
const quoteNames = (_header: string, names: string): string =>
  `diff --git ${halvesOf(names)
    .map((name) => `"${name}"`)
    .join(" ")}`;

export async function makePatch({ env }: ObjectStore, from: string, to: string): Promise<Buffer> {
  if (from === to) return Buffer.alloc(0);
  const result = await tryGit([...DIFF, from, to], { env, maxBytes: LIMITS.patchBytes });
  if (result.tooLarge) {
    const message = `The patch is larger than ${LIMITS.patchBytes / MIB} MiB. Split the work, or add large files to .gitignore.`;
    throw new SealaneError("unsupported_change", message);
  }
  if (result.exitCode !== 0) throw gitFailure(DIFF, result);
  return bytesOf(rawOf(result.stdout).replace(SPACED_FOLDER, quoteNames));
}
