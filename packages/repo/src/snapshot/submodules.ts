import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { bytesOf, type RawPath, staysInside } from "@sealane/records";
import { tryGit } from "../git.ts";
import type { Entry } from "../objects/forest.ts";
import { MODE } from "../objects/format.ts";
import { alternatesOf } from "../objects/git-folder.ts";
import { folderAt, splitAtNul } from "../paths.ts";
import { locateSource, type Source } from "../source/locate.ts";
import type { Checkout } from "./checkout.ts";
import type { Wanted } from "./watch.ts";

interface Submodule extends Entry, Wanted {
  /** A local repository that has its commit. */
  found?: { source: Source; tree: string };
}

const OBJECT_FOLDERS = ["objects", "objects/pack", ".git/objects", ".git/objects/pack"];

/** The checkout's submodules. Their URLs are never used. */
export async function findSubmodules(source: Source, checkout: Checkout): Promise<Submodule[]> {
  const submodules: Submodule[] = checkout.entries
    .filter(({ mode }) => mode === MODE.submodule)
    .map((entry) => ({ ...entry, places: [] }));
  if (submodules.length === 0) return [];
  const names = await namesByPath(checkout);
  for (const submodule of submodules.filter(({ path }) => isUtf8(bytesOf(path)))) {
    const name = names.get(submodule.path) ?? submodule.path;
    const stores = staysInside(name) ? new Set([source.env.GIT_DIR, source.common]) : [];
    const places = [...stores].map((gitDir) => folderAt(gitDir, `modules/${name}`));
    if (source.env.GIT_WORK_TREE) places.push(folderAt(source.env.GIT_WORK_TREE, submodule.path));
    for (const place of places) submodule.found ??= await lookIn(place, submodule.oid, checkout);
    submodule.places = places.flatMap((place) => OBJECT_FOLDERS.map((folder) => join(place, folder)));
  }
  return submodules;
}

async function namesByPath({ options }: Checkout): Promise<Map<RawPath, RawPath>> {
  const { stdout } = await tryGit(["config", "--blob=HEAD:.gitmodules", "--no-includes", "--list", "-z"], options);
  const found = splitAtNul(stdout).map((setting) => /^submodule\.(.+)\.path\n(.+)$/s.exec(setting));
  return new Map(found.flatMap((parts) => (parts ? [[parts[2]!, parts[1]!] as const] : [])));
}

async function lookIn(place: string, commit: string, { options }: Checkout): Promise<Submodule["found"]> {
  const source = locateSource(place);
  if (!source) return undefined;
  const env = { ...options.env, ...alternatesOf([join(source.common, "objects")]) };
  const { exitCode, stdout } = await tryGit(["rev-parse", "--verify", `${commit}^{commit}^{tree}`], {
    ...options,
    env,
  });
  return exitCode === 0 ? { source, tree: stdout.toString().trim() } : undefined;
}
