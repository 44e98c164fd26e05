import { type Problem, SealaneError } from "@sealane/records";
import type { PublicKey } from "../signing/keys.ts";
import { type Anchor, type AnchorPlace, parseAnchor, readAnchorFile, tailStart } from "./anchor.ts";
import type { LedgerFile } from "./file.ts";

export const REANCHOR = "`receipt reanchor --reason TEXT`";

const ATTEMPTS = 1000;

/** The anchor and the ledger's end, as they were at one moment. */
export interface Position {
  /** The anchor's file. `anchor` is undefined if that is absent or damaged. */
  signed: Buffer | undefined;
  anchor: Anchor | undefined;
  /** Undefined if there is no ledger. An unfinished write is not counted. */
  size: number | undefined;
  /** A write that has begun and is not anchored yet: its writer is at work, or has crashed. */
  unfinished: Anchor | undefined;
}

/** Takes no lock, so it serves a read-only state, and reads again if a writer finished meanwhile. */
export function readPosition(file: LedgerFile, place: AnchorPlace, trusted: readonly PublicKey[]): Position {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const signed = readAnchorFile(place.file);
    const size = file.size();
    const intent = readAnchorFile(place.intent);
    if (String(signed) !== String(readAnchorFile(place.file))) continue;

    const [anchor, next] = [signed, intent]
      .map(parseAnchor)
      .map((each) => (each?.path === place.path ? each : undefined));
    const unfinished = next && trusted.includes(next.key) && hasBegun(next, file, size ?? 0) ? next : undefined;
    return { signed, anchor, unfinished, size: unfinished ? tailStart(unfinished) : size };
  }
  throw new SealaneError("lock_timeout", "The anchor changes faster than it can be read. Try again.");
}

/** What is wrong with the anchor itself. */
export function anchorProblem({ signed, anchor, size }: Position, trusted: readonly PublicKey[]): Problem | undefined {
  if (anchor) return trusted.includes(anchor.key) ? undefined : untrusted(anchor.key);
  if (signed) {
    return { code: "anchor_invalid", message: `The anchor is damaged. If you trust the ledger, run ${REANCHOR}.` };
  }
  if (!size) return undefined;
  const message = `This ledger has no anchor here. If you moved or copied the state, run ${REANCHOR}. To check it only, give doctor --key or --expect-chain-head.`;
  return { code: "anchor_missing", message };
}

export function untrusted(key: PublicKey): Problem {
  const message = `The evidence is signed by ${key}, which is not trusted here. To check it, name that key with --key. To add to it, set SEALANE_SIGNING_KEY as before, or change keys with ${REANCHOR} and --key.`;
  return { code: "key_untrusted", message };
}

/** Compares the ledger's end with the anchor, at the same cost for any length. */
export function departureOf(position: Position, file: LedgerFile, trusted: readonly PublicKey[]): Problem | undefined {
  const { anchor, size } = position;
  const problem = anchorProblem(position, trusted);
  if (problem || !anchor) return problem;
  const tail = Buffer.from(anchor.tail);
  if (size === anchor.bytes && file.read(tailStart(anchor), tail.length).equals(tail)) return undefined;
  const message = `${file.path} does not end as its anchor says, at entry ${anchor.length}. Run doctor to see why. If you restored or deleted the state yourself, run ${REANCHOR}.`;
  return { code: "anchor_mismatch", message };
}

/** Only the very bytes that the signed intent announced count as a crash. A power cut may leave zeros among them. */
function hasBegun(intent: Anchor, file: LedgerFile, size: number): boolean {
  const start = tailStart(intent);
  if (size <= start || size > intent.bytes) return false;
  const announced = Buffer.from(intent.tail);
  return file.read(start, size - start).every((byte, index) => byte === announced[index] || byte === 0);
}
