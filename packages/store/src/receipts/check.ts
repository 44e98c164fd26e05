import { type Chain, SealaneError, throwIfAny } from "@sealane/records";
import { isReceipt } from "../ledger/entry.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { claimOf } from "./claim.ts";
import { Examiner } from "./evidence.ts";
import { whyNotVerified } from "./verified.ts";

/** Throws unless the chain's receipt is verified, lies in the anchored ledger, and is about this very chain. */
export function checkReceipt(ledger: Ledger, chain: Chain): void {
  const { seq, hash, offset } = chain.blocks.receipt ?? {};
  if (!chain.pinned || !chain.blocks.grade || seq === undefined || !hash || offset === undefined) {
    throw new SealaneError("receipt_missing", "The record has no receipt. Pipe it through receipt first.");
  }
  const { id, task_digest, policy_digest, base } = chain.pinned.job;
  const found = ledger.find({ seq, hash, offset });
  const receipt = found && isReceipt(found) && found.seq === seq ? found : undefined;
  const evidence = new Examiner(ledger.state.objects).examine(receipt?.entry ?? claimOf(id, chain), {
    isAnchored: receipt !== undefined,
    isPruned: seq < ledger.prunedBefore,
  });
  throwIfAny(whyNotVerified(evidence, { id, task_digest, policy_digest, base, grade: chain.blocks.grade.digest }));
}
