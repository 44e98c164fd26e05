import { constants, copyFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { SealaneError } from "@sealane/records";
import { auditChain, type ReplayedLedger } from "../audit/chain-audit.ts";
import { makeDurable } from "../files.ts";
import { ensureSigningKey, type PublicKey } from "../signing/keys.ts";
import { signerOf } from "../signing/signed-json.ts";
import type { State } from "../state.ts";
import type { Place } from "./entry.ts";
import { Ledger } from "./ledger.ts";
import { replay, type SoundLine } from "./replay.ts";

interface ReanchorOptions {
  reason: string;
  /** Keys that signed the ledger before, beside the operator's present one. */
  formerKeys: readonly PublicKey[];
  discard: boolean;
  signal: AbortSignal;
}

export interface Reanchored extends Place {
  found: string;
  /** Where the ledger was saved, if a part of it was cut off. */
  saved_as?: string;
}

/** Accepts the ledger as it is now, and says so in it. Undefined if it already agrees with its anchor. */
export function reanchor(state: State, options: ReanchorOptions): Promise<Reanchored | undefined> {
  return new Ledger(state).write(async (writer) => {
    const { anchor, size = 0 } = await writer.recover();
    const ownKey = (await ensureSigningKey()).public;
    const ledger = auditChain(state, { keys: [ownKey] });
    const [finding] = ledger.findings;
    if (!finding || finding.code === "nothing_recorded") return undefined;

    const last = lastVouchedLine(ledger, [ownKey, ...options.formerKeys]);
    const kept = last?.end ?? 0;
    if (kept < size && !options.discard) throw refusal(ledger, last);
    const savedAs = kept < size ? await cutOff(ledger, kept) : undefined;

    const end = last && { ledger: last.entry.ledger, length: last.entry.seq, head: last.hash, bytes: last.end };
    const previous = anchor ? { ledger: anchor.ledger, length: anchor.length, head: anchor.head } : null;
    const { reason } = options;
    const entry = { kind: "reanchor", reason, found: finding.code, previous, discarded_bytes: size - kept } as const;
    const [place] = await writer.appendAfter(end, [entry]);
    return { ...(place as Place), found: finding.code, saved_as: savedAs };
  }, options.signal);
}

/** A trusted signature on one line vouches for all before it. Nothing after the last such line may be adopted. */
function lastVouchedLine({ file, last }: ReplayedLedger, keys: readonly PublicKey[]): SoundLine | undefined {
  const isVouched = ({ bytes, entry }: SoundLine): boolean => keys.includes(entry.key) && signerOf(bytes) === entry.key;
  if (!last || isVouched(last)) return last;
  let vouched: SoundLine | undefined;
  replay(file, last.end, (line) => void (isVouched(line) && (vouched = line)));
  return vouched;
}

function refusal({ last }: ReplayedLedger, vouched: SoundLine | undefined): SealaneError {
  const from = (vouched?.entry.seq ?? 0) + 1;
  const otherKey = last && last !== vouched && signerOf(last.bytes);
  const hint = otherKey ? ` If ${otherKey} was your key, name it with --key.` : "";
  return new SealaneError(
    "invalid_usage",
    `From line ${from} on, the ledger is damaged or not signed by you.${hint} To set those lines aside and go on without them, add --discard.`,
  );
}

async function cutOff({ state, file }: ReplayedLedger, kept: number): Promise<string> {
  const copy = join(state.root, `ledger.${Date.now()}.discarded`);
  copyFileSync(file.path, copy, constants.COPYFILE_EXCL);
  await makeDurable([copy, state.root]);
  truncateSync(file.path, kept);
  return copy;
}
