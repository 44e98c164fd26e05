import { isFileMode, MODE, type TreeEntry, type Trees } from "@sealane/repo";
import { type Links, resolverOf } from "../rules/links.ts";
import { type Spellings, spellingsOf } from "../rules/paths.ts";
import { reasonByName } from "../rules/protected-names.ts";
import { type CiReach, findCiReach } from "./ci-reach.ts";

/** What the rules need to know of a base. It costs a pass over the whole tree, so a run works it out once. */
export interface BaseFacts extends CiReach {
  links: Links;
  spellings: Spellings;
}

export async function factsOfBase(trees: Trees): Promise<BaseFacts> {
  const entries = await trees.list(trees.base.tree);
  const files = new Map(entries.filter(({ mode }) => isFileMode(mode)).map((entry) => [entry.path, entry]));
  const textOf = async (entry?: TreeEntry): Promise<string> =>
    entry ? String((await trees.read([entry.oid]))[0]) : "";

  const links = new Map<string, string>();
  for (const entry of entries.filter(({ mode }) => mode === MODE.link)) links.set(entry.path, await textOf(entry));
  const resolve = resolverOf(links);
  const paths = entries.map(({ path }) => path);
  const reach = await findCiReach({ paths, resolve, read: (path) => textOf(files.get(resolve(path) ?? "")) });

  for (const link of [...links.keys()].filter(reasonByName)) {
    const target = resolve(link);
    if (!target) continue;
    for (const glob of [target, `${target}/**`]) reach.paths.set(glob, `is where the protected link ${link} leads`);
  }
  return { ...reach, links, spellings: spellingsOf(paths) };
}
