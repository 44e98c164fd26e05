import { kindOf } from "../codes.ts";
import type { Digest } from "../digest.ts";
import type { Problem } from "../error.ts";
import { clip } from "../format.ts";
import type { Chain } from "../record.ts";
import { STAGES } from "../stages.ts";
import type { BlockHead } from "./block.ts";

const MESSAGE_LENGTH = 4000;

const HEAD: Record<keyof BlockHead, true> = {
  stage: true,
  status: true,
  code: true,
  message: true,
  prev: true,
  started_at: true,
  duration_ms: true,
  digest: true,
};

/** How a stage that ran has ended. */
export function verdictOf(problem: Problem | undefined): Pick<BlockHead, "status" | "code" | "message"> {
  if (!problem) return { status: "pass" };
  const { code, message } = problem;
  return { status: kindOf(code) === "fail" ? "fail" : "error", code, message: clip(message, MESSAGE_LENGTH) };
}

/** What the chain's next block names as its `prev`. */
export function endOf({ pinned, blocks }: Chain): Digest | null {
  return (STAGES.map((stage) => blocks[stage]).findLast(Boolean) ?? pinned)?.digest ?? null;
}

/** What a stage itself put in its block. */
export function withoutHead(block: object): object {
  return Object.fromEntries(Object.entries(block).filter(([key]) => !Object.hasOwn(HEAD, key)));
}
