import type { Blocks } from "./blocks/block.ts";
import { type Provenance, provenanceOf } from "./config/provenance.ts";
import type { Digest } from "./digest.ts";
import type { Problem } from "./error.ts";
import type { WrittenJob } from "./job/job.ts";
import type { PinnedJob } from "./job/pinned.ts";
import { type StageName, STAGES } from "./stages.ts";

export interface Failure extends Problem {
  stage: StageName;
  /** The input line, for a job that was refused. */
  line?: number;
}

/** A job and its blocks as the store has them. The job is absent if no first tool ever pinned one. */
export interface Chain {
  pinned?: { digest: Digest; job: PinnedJob };
  blocks: Blocks;
}

/** One line of the stream. */
export interface StreamRecord extends Partial<WrittenJob>, Partial<Provenance>, Blocks {
  pinned?: Digest;
  ok: boolean;
  failure?: Failure;
  /** The run of the tool that wrote the line. The next tool checks that it finished. */
  run?: string;
}

const ADDED_KEYS = new Set([...STAGES, "pinned", "ok", "failure", "run", "provider", "endpoint", "pass_through"]);

/** A record less all that the tools added, which is its job. */
export function jobFieldsOf(record: object): Record<string, unknown> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !ADDED_KEYS.has(key)));
}

/** The first block that did not pass. An edited or incomplete record outranks it, being the graver news. */
export function failureOf(blocks: Blocks): Failure | undefined {
  const failures = STAGES.flatMap((stage) => {
    const { code, message = "" } = blocks[stage] ?? {};
    return code ? [{ stage, code, message }] : [];
  });
  return failures.find(isBrokenChain) ?? failures[0];
}

export function isBrokenChain({ code }: Problem): boolean {
  return code === "stage_mismatch" || code === "stage_missing";
}

export function recordOf({ pinned, blocks }: Chain): StreamRecord {
  const failure = failureOf(blocks);
  return {
    ...(pinned && { id: pinned.job.id }),
    ok: !failure,
    ...(failure && { failure }),
    ...(pinned && { ...pinned.job.written, ...provenanceOf(pinned.job.gateway), pinned: pinned.digest }),
    ...blocks,
  };
}
