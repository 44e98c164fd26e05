export { type GitOptions, type GitResult, runGit, tryGit } from "./git.ts";
export { borrowTrees, openTrees } from "./open-trees.ts";
export { headersOf, withoutPrefix } from "./patches/text.ts";
export { childOf, foldersAbove, parentOf, textOfPath } from "./paths.ts";
export { buildSnapshot, lateArrivals } from "./snapshot/build.ts";
export { findContent, type ResolvedBase, resolveBase, sourceAt } from "./source/base.ts";
export { gitFolders } from "./source/locate.ts";
export { hasUncommittedChanges, isTracked } from "./source/status.ts";
export type * from "./trees.ts";
