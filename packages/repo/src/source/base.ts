import { accessSync, constants, realpathSync } from "node:fs";
import { join } from "node:path";
import { errnoOf, pathsIn, SealaneError, workTreeAround } from "@sealane/records";
import { gitFailure, runGit, tryGit } from "../git.ts";
import { hashObject } from "../objects/format.ts";
import { splitAtNul, textOfPath } from "../paths.ts";
import { locateSource, objectFolders, type Source } from "./locate.ts";

export interface ResolvedBase {
  /** The repository's real, absolute path. */
  repo: string;
  commit: string;
  tree: string;
}

const invalid = (message: string): SealaneError => new SealaneError("invalid_input", message);

/** Throws `invalid_input` unless `repo` is the top of a repository. */
export function sourceAt(repo: string): Source {
  try {
    accessSync(repo, constants.R_OK | constants.X_OK);
  } catch (error) {
    const cause = errnoOf(error) === "ENOENT" ? "does not exist" : "is not a folder that this user can read";
    throw invalid(`repo: ${repo} ${cause}. Name a local git repository, and clone a remote one first.`);
  }
  const source = locateSource(repo);
  if (source) return source;
  const top = workTreeAround(realpathSync(repo));
  if (!top) throw invalid(`repo: ${repo} is not a git repository. Name one, or run git init and commit there.`);
  throw invalid(
    `repo: ${repo} is a folder inside ${top}. Name that repository, and narrow the job with write_allowed.`,
  );
}

export async function resolveBase(repo: string, revision: string): Promise<ResolvedBase> {
  const { env } = sourceAt(repo);
  const unknown = invalid(
    `base: ${repo} has no commit ${JSON.stringify(revision)}. Name a branch, tag or commit that it has, or fetch or commit first.`,
  );
  if (/[\0\r\n]/.test(revision)) throw unknown;

  // On stdin a revision cannot be taken for an option.
  const look = async (name: string): Promise<RegExpExecArray | null> => {
    const args = ["cat-file", "--batch"];
    const result = await tryGit(args, { env, input: Buffer.from(`${name}\n`) });
    if (result.exitCode === undefined) throw gitFailure(args, result);
    if (result.exitCode !== 0) {
      throw invalid(
        `repo: git cannot read ${JSON.stringify(revision)} in ${repo}: ${result.stderr}. Check the base, and that this user can read the repository.`,
      );
    }
    return /^([\da-f]+) commit \d+\ntree ([\da-f]+)\n/.exec(result.stdout.toString());
  };
  // A search by message, as in ":/fix", would take the suffix for a part of its pattern.
  const [, commit, tree] = (await look(revision.startsWith(":/") ? revision : `${revision}^{commit}`)) ?? [];
  if (!commit || !tree) throw unknown;
  return { repo: realpathSync(repo), commit, tree };
}

/** The path at which the commit holds exactly this content, if it does. */
export async function findContent(base: ResolvedBase, content: Uint8Array): Promise<string | undefined> {
  const source = sourceAt(base.repo);
  const { env } = source;
  // git may have stored a CRLF file with LF.
  const normalised = Buffer.from(Buffer.from(content).toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  const oids = [content, normalised].map((form) => hashObject(base.tree, "blob", form));
  if (await lacksAll(source, oids)) return undefined;
  const listing = await runGit(["ls-tree", "-r", "-z", "--full-tree", base.tree], { env });
  // Splitting a large listing costs more than making it.
  if (!oids.some((oid) => listing.includes(oid))) return undefined;
  const line = splitAtNul(listing).find((each) => oids.some((oid) => each.startsWith(oid, "100644 blob ".length)));
  return line && textOfPath(line.slice(line.indexOf("\t") + 1));
}

/** Spares a listing of the whole tree. A partial clone lacks objects that its trees name, so it shows nothing. */
async function lacksAll(source: Source, oids: string[]): Promise<boolean> {
  const packs = objectFolders(source).flatMap((folder) => pathsIn(join(folder, "pack")));
  if (packs.some((path) => path.endsWith(".promisor"))) return false;
  const found = await runGit(["cat-file", "--batch-check"], { env: source.env, input: Buffer.from(oids.join("\n")) });
  return oids.every((oid) => found.includes(`${oid} missing`));
}
