import type * as z from "zod/mini";
import type { Code } from "../codes.ts";
import type { Digest } from "../digest.ts";
import type { StageName } from "../stages.ts";
import type { BLOCK_FIELDS } from "./schemas.ts";

export type Status = "pass" | "fail" | "error" | "skipped";

/** What a stage adds when it passes. One that does not pass adds as much of it as it knows. */
export type Fields<Name extends StageName> = z.output<(typeof BLOCK_FIELDS)[Name]>;

export interface BlockHead<Name extends StageName = StageName> {
  stage: Name;
  status: Status;
  code?: Code;
  message?: string;
  /** The block before this one, or the pinned job. Null if the record had neither. */
  prev: Digest | null;
  started_at: string;
  duration_ms: number;
  /** Names the stored block, which is this value less this field. */
  digest: Digest;
}

export type Block<Name extends StageName = StageName> = Name extends StageName
  ? BlockHead<Name> & Partial<Fields<Name>>
  : never;

export type Blocks = { [Name in StageName]?: Block<Name> };

export type PassedBlocks = { [Name in StageName]: BlockHead<Name> & Fields<Name> };
