import { type Digest, SealaneError } from "@sealane/records";
import type { Placed } from "./entry.ts";
import type { Line, LedgerFile } from "./file.ts";

export type SoundLine = Line & { entry: NonNullable<Line["entry"]> };

export interface Replay {
  /** The last line of the unbroken chain that starts at line 1. */
  last: SoundLine | undefined;
  /** The line after it, unless the ledger ends there. */
  broken: Line | undefined;
}

/** Follows the chain from its first line as far as it holds. */
export function replay(file: LedgerFile, size: number, visit: (line: SoundLine) => void): Replay {
  let last: SoundLine | undefined;
  for (const line of file.lines(0, size)) {
    if (!follows(line, last)) return { last, broken: line };
    visit(line);
    last = line;
  }
  return { last, broken: undefined };
}

/** Reads a replayed chain again, and throws if it is no longer the same. */
export function* reread(file: LedgerFile, end: SoundLine | undefined): Generator<Placed> {
  let last: SoundLine | undefined;
  for (const line of file.lines(0, end?.end ?? 0)) {
    if (!follows(line, last)) break;
    yield placedOf(line);
    last = line;
  }
  if (last?.hash !== end?.hash)
    throw new SealaneError("ledger_line_edited", "The ledger was changed while it was read.");
}

export function placedOf({ entry, hash, offset }: SoundLine): Placed {
  return { entry, hash, offset, seq: entry.seq };
}

function follows(line: Line, last: SoundLine | undefined): line is SoundLine {
  const { entry } = line;
  const prev: Digest | null = last?.hash ?? null;
  if (entry?.prev !== prev || entry.seq !== (last?.entry.seq ?? 0) + 1) return false;
  return !last || entry.ledger === last.entry.ledger;
}
