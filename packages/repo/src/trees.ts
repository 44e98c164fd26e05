import type { FolderChanges } from "@sealane/records";

export interface TreeEntry {
  /** A byte that is not UTF-8 is spelled as in `caf\xE9`. Every method reads that spelling back. */
  path: string;
  /** 100644, 100755, 120000 (a link) or 160000 (a submodule). */
  mode: string;
  oid: string;
}

/** One path that differs between two trees. A rename is two of these. */
export interface TreeChange {
  path: string;
  before: TreeEntry | undefined;
  after: TreeEntry | undefined;
}

/** Sets a path to an entry or to new content, or removes it. Whatever is in the way, file or folder, goes. */
export type TreeEdit = TreeEntry | { path: string; mode: string; content: Uint8Array } | { path: string; remove: true };

export interface Captured {
  tree: string;
  /** New files that stayed out because they are ignored. */
  ignored: string[];
}

/** Something that the source repository has no local copy of: a submodule left empty, or an LFS file left a pointer. */
export interface Missing {
  kind: "submodule" | "lfs";
  path: string;
}

/** git's trees for one base, over a private object folder. Each call costs what its change costs. */
export interface Trees {
  readonly base: { commit: string; tree: string };
  readonly missing: readonly Missing[];
  /** As the `env` of `runGit`, gives git a bare repository of ours that has the base commit and the trees made so far. */
  readonly gitEnv: Record<string, string>;
  /** Trees over these, for work that should leave nothing here. What they write goes under `scratch`. */
  layer(scratch: string): Trees;
  /** Stores a commit, given as git would print it, and returns its id. */
  commit(text: string): string;
  /** Throws `patch_rejected`. An empty patch gives the same tree. */
  apply(tree: string, patch: Uint8Array): Promise<string>;
  edit(tree: string, edits: readonly TreeEdit[]): Promise<string>;
  changes(from: string, to: string): Promise<TreeChange[]>;
  /** A binary patch that rebuilds `to` from `from`, byte for byte, with the paths that it changes. */
  diff(from: string, to: string): Promise<{ patch: Buffer; changes: TreeChange[] }>;
  /** Every entry, recursively, or only those at or under `paths`. */
  list(tree: string, paths?: readonly string[]): Promise<TreeEntry[]>;
  /** Those of the paths that the tree's own .gitignore files exclude. One that ends in a slash is a folder. */
  ignored(tree: string, paths: readonly string[]): Promise<string[]>;
  read(oids: readonly string[]): Promise<Buffer[]>;
  /**
   * The tree that `git add -A` would give in a checkout of `tree` with these changes. Throws `unsupported_change`.
   * If the changes include a `checkOut` to the tree `started`, its files count as tracked, whatever is ignored.
   */
  capture(tree: string, changes: FolderChanges, started?: string): Promise<Captured>;
  /** Writes into an empty folder what turns a checkout of `from` into a checkout of `to`. */
  checkOut(from: string, to: string, folder: string): Promise<FolderChanges>;
}
