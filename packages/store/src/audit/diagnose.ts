import { existsSync } from "node:fs";
import type { Code, Problem } from "@sealane/records";
import type { Anchor } from "../ledger/anchor.ts";
import { FORMAT_VERSION, parseEntry } from "../ledger/entry.ts";
import type { LedgerFile, Line } from "../ledger/file.ts";
import type { Replay, SoundLine } from "../ledger/replay.ts";
import { signerOf } from "../signing/signed-json.ts";
import type { State } from "../state.ts";

export interface Finding extends Problem {
  /** The ledger line that it concerns. */
  seq?: number;
  id?: string;
  object?: string;
  /** The line of the job list. */
  line?: number;
}

export interface Scene extends Replay {
  state: State;
  file: LedgerFile;
  size: number | undefined;
  anchor: Anchor | undefined;
  /** The sound line that stands where the anchor's head should. */
  atAnchor: SoundLine | undefined;
}

function finding(code: Code, what: string, seq?: number): Finding {
  return { code, message: what, ...(seq !== undefined && { seq }) };
}

/** Names the first way in which a ledger departs from a sound chain that ends at its anchor. */
export function diagnose(scene: Scene): Finding | undefined {
  const { anchor, atAnchor, size, broken, last } = scene;
  if (!size) return diagnoseAbsence(scene);
  if (anchor && atAnchor?.hash === anchor.head) {
    if (size === atAnchor.end) return undefined;
    const what = `The ledger goes on after entry ${anchor.length}, where it was anchored.`;
    return finding("ledger_line_appended", what, anchor.length + 1);
  }
  const isCutShort = broken && !broken.isWhole && broken.end === size && anchor && size < anchor.bytes;
  if (broken && !isCutShort) return diagnoseBreak(scene, broken);
  if (anchor) return atAnchor ? diagnoseOtherHead(anchor, atAnchor) : diagnoseShortfall(scene, anchor);
  return last && !signerOf(last.bytes) ? edited(last.entry.seq) : undefined;
}

function diagnoseAbsence({ state, anchor, size }: Scene): Finding {
  if (!anchor) {
    return { code: "nothing_recorded", message: `No receipt was ever recorded in ${state.root}. Is --state right?` };
  }
  const had = `It was anchored at entry ${anchor.length}.`;
  if (size === 0) return finding("ledger_emptied", `The ledger is empty. ${had}`);
  if (existsSync(state.root)) return finding("ledger_missing", `The ledger is gone. ${had}`);
  return finding("state_missing", `${state.root} is gone. ${had}`);
}

function diagnoseBreak({ file, size = 0, last }: Scene, broken: Line): Finding {
  const seq = (last?.entry.seq ?? 0) + 1;
  if (last && !signerOf(last.bytes)) return edited(seq - 1);
  if (!broken.isWhole || !signerOf(broken.bytes)) return edited(seq);
  if (!broken.entry) {
    const message = `Line ${seq} is signed, but is not of format ${FORMAT_VERSION}. Use the Sealane that wrote it.`;
    return { code: "ledger_version_unknown", message, seq };
  }
  if (broken.entry.seq === seq) return edited(Math.max(1, seq - 1));

  let isMoved = broken.entry.seq < seq;
  for (const { entry } of file.lines(broken.end, size)) isMoved ||= entry?.seq === seq;
  if (isMoved) return finding("ledger_line_reordered", `Entry ${broken.entry.seq} stands at line ${seq}.`, seq);
  return finding("ledger_line_removed", `Entry ${seq} is gone: line ${seq} holds entry ${broken.entry.seq}.`, seq);
}

function diagnoseOtherHead(anchor: Anchor, found: SoundLine): Finding {
  const anchored = parseEntry(Buffer.from(anchor.tail.trimEnd().split("\n").at(-1) ?? ""));
  return anchored?.prev === found.entry.prev && !signerOf(found.bytes) ? edited(anchor.length) : rewritten(anchor);
}

function diagnoseShortfall({ state, last, broken }: Scene, anchor: Anchor): Finding {
  if (last && (last.entry.ledger !== anchor.ledger || !signerOf(last.bytes))) return rewritten(anchor);
  const length = last?.entry.seq ?? 0;
  const what = `The ledger ends at entry ${length}, and was anchored at entry ${anchor.length}.`;
  if (broken || !anchor.witness || state.objects.has(anchor.witness))
    return finding("ledger_truncated", what, length + 1);
  return finding("ledger_restored", `${what} Later objects are gone too, as after restoring a backup.`, length + 1);
}

function edited(seq: number): Finding {
  return finding("ledger_line_edited", `Line ${seq} of the ledger is not what was written there.`, seq);
}

function rewritten({ head }: Anchor): Finding {
  return finding("ledger_rewritten", `The ledger's chain does not lead to the anchored head, ${head}.`);
}
