import { isReceipt, type Receipt } from "../ledger/entry.ts";
import { type Evidence, Examiner } from "../receipts/evidence.ts";
import type { ReplayedLedger } from "./chain-audit.ts";

/** Every receipt, oldest first, in flat memory. `evidenceOf` gives its chain. */
export function* receiptsOf(ledger: ReplayedLedger): Generator<Receipt> {
  for (const placed of ledger.entries()) if (isReceipt(placed)) yield placed;
}

/** Each job's latest receipt, oldest first. One id in two repositories is two jobs. */
export function* latestReceipts(ledger: ReplayedLedger): Generator<Receipt> {
  const latest = new Map<string, Map<string | null, number>>();
  for (const { entry, seq } of receiptsOf(ledger)) {
    // A failure that names no repository may be about any job of that id.
    const byRepo = (entry.repo !== null && latest.get(entry.id)) || new Map<string | null, number>();
    byRepo.delete(null);
    latest.set(entry.id, byRepo.set(entry.repo, seq));
  }
  for (const receipt of receiptsOf(ledger)) {
    if (latest.get(receipt.entry.id)?.get(receipt.entry.repo) === receipt.seq) yield receipt;
  }
}

/** A receipt's job and blocks, with all else that `whyNotVerified` needs. */
export function evidenceOf(
  ledger: ReplayedLedger,
  receipt: Receipt,
  examiner = new Examiner(ledger.state.objects),
): Evidence {
  return examiner.examine(receipt.entry, {
    isAnchored: ledger.findings.length === 0,
    isPruned: receipt.seq < ledger.prunedBefore,
  });
}
