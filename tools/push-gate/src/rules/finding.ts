import type { Fields } from "@sealane/records";

export type Finding = Fields<"push">["findings"][number];

/** A changed file or link. A side that does not exist is empty. */
export interface ChangedContent {
  path: string;
  before: Buffer;
  after: Buffer;
}

/** Stand where a finding has no path. */
export const WHOLE_COMMIT = "(commit)";
export const COMMIT_MESSAGE = "(commit message)";
