import { listSome, SealaneError } from "@sealane/records";
import { latestReceipts, type Receipt, type ReplayedLedger } from "@sealane/store";

/** The latest receipt of every job, or of those that `--id` names. */
export function selectLatest(ledger: ReplayedLedger, ids: readonly string[] | undefined): Iterable<Receipt> {
  if (!ids) return latestReceipts(ledger);
  const [wanted, missing] = [new Set(ids), new Set(ids)];
  const found: Receipt[] = [];
  for (const receipt of latestReceipts(ledger)) {
    if (wanted.has(receipt.entry.id)) found.push(receipt);
    missing.delete(receipt.entry.id);
  }
  if (missing.size > 0) throw new SealaneError("receipt_missing", `There is no receipt for ${listSome([...missing])}.`);
  return found;
}
