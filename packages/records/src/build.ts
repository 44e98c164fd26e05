import type { Digest } from "./digest.ts";

interface Build {
  version: string;
  /** Covers every source file and the lockfile. Receipts bind it and the cache is keyed on it. */
  code: Digest;
}

// Defined by scripts/build.mjs.
declare const SEALANE_BUILD: Build;

export const BUILD: Build = SEALANE_BUILD;
