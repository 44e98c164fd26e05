import { bytesOf, rawOf, type RawPath, SealaneError } from "@sealane/records";
import { childOf } from "../paths.ts";
import { hashObject, MODE, usualMode } from "./format.ts";
import type { ObjectStore } from "./store.ts";

export interface Node {
  mode: string;
  oid: string;
}

export interface Entry extends Node {
  path: RawPath;
}

export interface Difference {
  path: RawPath;
  before: Entry | undefined;
  after: Entry | undefined;
}

/** Sets a path, or without a node removes it. */
export type Edit = readonly [path: RawPath, node?: Node];

type Folder = ReadonlyMap<RawPath, Node>;

const isFolder = (node: Node | undefined): boolean => node?.mode === MODE.folder;
export const byPath = (a: { path: RawPath }, b: { path: RawPath }): number =>
  a.path < b.path ? -1 : +(a.path > b.path);

/** Reads, compares and rewrites trees, opening only the folders that the question touches. */
export class Forest {
  readonly objects: ObjectStore;
  readonly empty: string;
  readonly #folders = new Map<string, Folder>();

  constructor(objects: ObjectStore) {
    this.objects = objects;
    this.empty = hashObject(objects.sample, "tree", new Uint8Array());
    this.#folders.set(this.empty, new Map());
  }

  /** What is at the path, or else the file, link or submodule that stands where one of its folders would. */
  reach(tree: string, path: RawPath): Entry | undefined {
    let node: Node | undefined = { mode: MODE.folder, oid: tree };
    let length = -1;
    for (const name of path ? path.split("/") : []) {
      if (!node || !isFolder(node)) break;
      node = this.#open(node.oid).get(name);
      length += name.length + 1;
    }
    return node && { path: path.slice(0, length), ...node };
  }

  /** The file, link or submodule at exactly this path. */
  leaf(tree: string, path: RawPath): Entry | undefined {
    const entry = this.reach(tree, path);
    return entry?.path === path && !isFolder(entry) ? entry : undefined;
  }

  /** The entry itself, or all that a folder holds, in git's order. */
  leaves(entry: Entry | undefined, found: Entry[] = []): Entry[] {
    if (!entry) return found;
    if (!isFolder(entry)) found.push(entry);
    else
      for (const [name, { mode, oid }] of this.#open(entry.oid))
        this.leaves({ path: childOf(entry.path, name), mode, oid }, found);
    return found;
  }

  compare(from: string, to: string): Difference[] {
    const found: Difference[] = [];
    const walk = (folder: RawPath, oldOid: string, newOid: string): void => {
      if (oldOid === newOid) return;
      const [olds, news] = [this.#open(oldOid), this.#open(newOid)];
      for (const name of new Set([...olds.keys(), ...news.keys()])) {
        const [old, next] = [olds.get(name), news.get(name)];
        if (old?.oid === next?.oid && old?.mode === next?.mode) continue;
        const path = childOf(folder, name);
        const [before, after] = [old, next].map((node) => (node && !isFolder(node) ? { path, ...node } : undefined));
        if (before || after) found.push({ path, before, after });
        walk(path, this.#treeOf(old), this.#treeOf(next));
      }
    };
    walk("", from, to);
    return found.toSorted(byPath);
  }

  /** Applies the edits in order. Whatever is in the way of a new entry goes. */
  edit(tree: string, edits: readonly Edit[]): string {
    if (edits.length === 0) return tree;
    const folder = new Map(this.#open(tree));
    const deeper = new Map<RawPath, Edit[]>();
    for (const [path, node] of edits) {
      const slash = path.indexOf("/");
      const name = slash < 0 ? path : path.slice(0, slash);
      if (slash >= 0) {
        if (!node && !isFolder(folder.get(name)) && !deeper.has(name)) continue;
        if (!deeper.has(name)) deeper.set(name, []);
        deeper.get(name)!.push([path.slice(slash + 1), node]);
      } else {
        deeper.delete(name);
        if (node) folder.set(name, { mode: node.mode, oid: node.oid });
        else folder.delete(name);
      }
    }
    for (const [name, inside] of deeper) {
      const oid = this.edit(this.#treeOf(folder.get(name)), inside);
      if (oid === this.empty) folder.delete(name);
      else folder.set(name, { mode: MODE.folder, oid });
    }
    return this.#save(folder);
  }

  #treeOf(node: Node | undefined): string {
    return node && isFolder(node) ? node.oid : this.empty;
  }

  #open(oid: string): Folder {
    const known = this.#folders.get(oid);
    if (known) return known;
    const content = this.objects.read(oid);
    const [text, hex] = [rawOf(content), content.toString("hex")];
    const folder = new Map<RawPath, Node>();
    for (let start = 0; start < text.length;) {
      const [space, nul] = [text.indexOf(" ", start), text.indexOf("\0", start)];
      if (space < 0 || nul < space) throw new SealaneError("git_failed", `The tree ${oid} is damaged. Run git fsck.`);
      const end = nul + 1 + oid.length / 2;
      const mode = usualMode(text.slice(start, space));
      folder.set(text.slice(space + 1, nul), { mode, oid: hex.slice(2 * (nul + 1), 2 * end) });
      start = end;
    }
    this.#folders.set(oid, folder);
    return folder;
  }

  #save(folder: Folder): string {
    const sorted = [...folder]
      .map(([name, node]) => ({ path: isFolder(node) ? `${name}/` : name, name, node }))
      .toSorted(byPath);
    const parts = sorted.flatMap(({ name, node }) => [bytesOf(`${node.mode} ${name}\0`), Buffer.from(node.oid, "hex")]);
    const oid = this.objects.write("tree", Buffer.concat(parts));
    this.#folders.set(oid, new Map(sorted.map(({ name, node }) => [name, node])));
    return oid;
  }
}
