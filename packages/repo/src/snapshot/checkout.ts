import { lstatSync, lutimesSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { onDisk, SealaneError } from "@sealane/records";
import { type GitOptions, tryGit } from "../git.ts";
import { MODE } from "../objects/format.ts";
import { alternatesOf, makeGitFolder } from "../objects/git-folder.ts";
import { FIELD, type IndexEntry, readIndex, saveIndex } from "../objects/index-file.ts";
import { foldersAbove, textOfPath } from "../paths.ts";
import type { Source } from "../source/locate.ts";
import { fillLfsFiles } from "./lfs.ts";
import type { Wanted } from "./watch.ts";

export interface Checkout {
  folder: string;
  /** Runs git there. */
  options: GitOptions;
  entries: IndexEntry[];
}

// Overlays and copies change a file's inode, owner and ctime. If git heeded those, it would read every file again.
const AGENT_CONFIG = `[core]
	checkStat = minimal
	trustctime = false
[user]
	name = Sealane agent
	email = agent@sealane.invalid
[gc]
	auto = 0
`;

const PACK = ["pack-objects", "-q", "--revs", "--window=0", "--compression=1", ".git/objects/pack/pack"];
const UNPACK = ["read-tree", "--reset", "-u", "HEAD"];

/** Checks one commit out as a repository of its own. Of the source, git is shown only the objects. */
export async function makeCheckout(
  source: Source,
  commit: string,
  folder: string,
): Promise<Checkout & { missingLfs: Wanted[] }> {
  const gitDir = join(folder, ".git");
  makeGitFolder(gitDir, commit, AGENT_CONFIG);
  writeFileSync(join(gitDir, "refs/heads/main"), `${commit}\n`);
  const options = {
    cwd: folder,
    env: { GIT_DIR: ".git", ...alternatesOf([join(source.common, "objects")]) },
    // One core packs while the others unpack.
    config: { "checkout.workers": `${Math.max(1, availableParallelism() - 1)}`, "index.version": "2" },
  };
  const results = await Promise.all([
    tryGit(PACK, { ...options, input: Buffer.from(`${commit}\n`) }),
    tryGit(UNPACK, options),
  ]);
  const failed = results.find(({ exitCode }) => exitCode !== 0);
  if (failed) throw cannotCheckOut(source, commit, failed.stderr);

  const indexFile = join(gitDir, "index");
  const { bytes, entries } = readIndex(indexFile, commit);
  const folders = foldersAbove(entries.map(({ path }) => path));
  const twice = entries.find(({ path }) => folders.has(path));
  if (twice) throw cannotCheckOut(source, commit, `${textOfPath(twice.path)} is both a file and a folder`);

  const checkout = { folder, options, entries };
  const { filled, missing } = await fillLfsFiles(source, checkout);
  const indexTime = Math.floor(statSync(indexFile).mtimeMs / 1000);
  for (const entry of filled) {
    entry.record.writeUInt32BE(lstatSync(onDisk(folder, entry.path)).size % 2 ** 32, FIELD.size);
    entry.record.writeUInt32BE(indexTime, FIELD.modified);
  }
  backdate(checkout, indexTime);
  saveIndex(indexFile, commit, bytes);
  return { ...checkout, missingLfs: missing };
}

/** git distrusts, and so reads on every `git status`, each file that is from the same second as the index. */
function backdate({ folder, entries }: Checkout, indexTime: number): void {
  const earlier = indexTime - 1;
  for (const { path, mode, record } of entries) {
    if (mode === MODE.submodule || record.readUInt32BE(FIELD.modified) < indexTime) continue;
    lutimesSync(onDisk(folder, path), earlier, earlier);
    record.writeBigUInt64BE(BigInt(earlier) << 32n, FIELD.modified);
  }
}

function cannotCheckOut(source: Source, commit: string, cause: string): SealaneError {
  return new SealaneError(
    "git_failed",
    `Cannot check out ${commit} from ${source.common}: ${cause}. If that is a partial clone, check the commit out there once, so that git fetches its files. Otherwise run git fsck there.`,
  );
}
