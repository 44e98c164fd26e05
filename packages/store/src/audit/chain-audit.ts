import { type Digest, MIB, problemOf } from "@sealane/records";
import { anchorPlaceOf } from "../ledger/anchor.ts";
import type { Placed } from "../ledger/entry.ts";
import { LedgerFile } from "../ledger/file.ts";
import { anchorProblem, type Position, readPosition, REANCHOR, untrusted } from "../ledger/position.ts";
import { placedOf, replay, reread, type SoundLine } from "../ledger/replay.ts";
import type { PublicKey } from "../signing/keys.ts";
import type { State } from "../state.ts";
import { diagnose, type Finding } from "./diagnose.ts";

// A ledger up to this size is parsed once and kept. A larger one is read again for each pass.
const KEPT_BYTES = 4 * MIB;

/** What a ledger is held against. */
export interface Trust {
  keys: readonly PublicKey[];
  /** The keys were named for this check, so the last line's signature may stand in for an anchor. */
  areKeysNamed?: boolean;
  head?: Digest | undefined;
  ancestor?: Digest | undefined;
  /** A bundle brings its own anchor. */
  position?: Position;
}

/** A ledger that has been replayed. Its entries may be relied on only if there are no findings. */
export interface ReplayedLedger {
  state: State;
  file: LedgerFile;
  findings: Finding[];
  position: Position | undefined;
  /** The end of the unbroken chain. */
  last: SoundLine | undefined;
  counts: { receipts: number; reanchors: number };
  /** Receipts before this one may lack their logs. */
  prunedBefore: number;
  /** The unbroken chain, oldest first, in bounded memory. */
  entries(): Iterable<Placed>;
}

/** Replays the chain and holds it against the anchor and the operator's expectations. It opens no bound object. */
export function auditChain(state: State, trust: Trust): ReplayedLedger {
  const file = new LedgerFile(state.root);
  const ledger: ReplayedLedger = {
    state,
    file,
    findings: [],
    position: undefined,
    last: undefined,
    counts: { receipts: 0, reanchors: 0 },
    prunedBefore: 0,
    entries: () => reread(file, ledger.last),
  };
  try {
    ledger.findings = check(ledger, trust).filter((finding) => finding !== undefined);
  } catch (error) {
    ledger.findings = [problemOf(error)];
  }
  return ledger;
}

function check(ledger: ReplayedLedger, trust: Trust): (Finding | undefined)[] {
  const { state, file, counts } = ledger;
  const position = trust.position ?? readPosition(file, anchorPlaceOf(state.root), trust.keys);
  const { anchor, size } = position;
  let atAnchor: SoundLine | undefined;
  let hasAncestor = false;
  const kept: Placed[] | undefined = (size ?? 0) <= KEPT_BYTES ? [] : undefined;
  const { last, broken } = replay(file, size ?? 0, (line) => {
    const { entry } = line;
    kept?.push(placedOf(line));
    if (entry.seq === anchor?.length) atAnchor = line;
    hasAncestor ||= line.hash === trust.ancestor;
    if (entry.kind === "receipt") counts.receipts += 1;
    if (entry.kind === "reanchor") counts.reanchors += 1;
    if (entry.kind === "prune") ledger.prunedBefore = Math.max(ledger.prunedBefore, Math.min(entry.before, entry.seq));
  });
  Object.assign(ledger, { position, last }, kept && { entries: () => kept });
  return [
    withRemedy(diagnose({ state, file, size, anchor, atAnchor, last, broken }), trust),
    checkVoucher(position, last, trust),
    trust.head && last?.hash !== trust.head
      ? { code: "chain_head_mismatch", message: `The chain ends at ${last?.hash ?? "nothing"}, not ${trust.head}.` }
      : undefined,
    trust.ancestor && !hasAncestor
      ? { code: "chain_ancestor_missing", message: `The chain does not pass through ${trust.ancestor}.` }
      : undefined,
  ];
}

function withRemedy(finding: Finding | undefined, trust: Trust): Finding | undefined {
  if (!finding || finding.code === "nothing_recorded" || finding.code === "ledger_version_unknown") return finding;
  const remedy = trust.position
    ? "Get the bundle again."
    : `Put the original back, or accept the loss with ${REANCHOR}.`;
  return { ...finding, message: `${finding.message} ${remedy}` };
}

/** Something from outside the state must vouch for the head: an anchor, a named key, or the head itself. */
function checkVoucher(position: Position, last: SoundLine | undefined, trust: Trust): Finding | undefined {
  const problem = anchorProblem(position, trust.keys);
  if (problem?.code === "anchor_invalid") return problem;
  if (trust.head && !trust.areKeysNamed) return undefined;
  if (position.anchor || !trust.areKeysNamed) return problem;
  return !last || trust.keys.includes(last.entry.key) ? undefined : untrusted(last.entry.key);
}
