import { setImmediate as breathe } from "node:timers/promises";
import { isReceipt, type Placed } from "../ledger/entry.ts";
import { Examiner } from "../receipts/evidence.ts";
import { whyNotVerified } from "../receipts/verified.ts";
import type { ReplayedLedger } from "./chain-audit.ts";
import type { Finding } from "./diagnose.ts";
import { evidenceOf } from "./receipts.ts";

const MAX_FINDINGS = 1000;
const ENTRIES_BETWEEN_SIGNALS = 256;

/** Hashes every bound object, and puts every claim of a pass to the predicate. It stops at MAX_FINDINGS. */
export async function auditObjects(ledger: ReplayedLedger, signal?: AbortSignal): Promise<Finding[]> {
  const examiner = new Examiner(ledger.state.objects);
  const findings = new Map<string, Finding>();
  for (const placed of ledger.entries()) {
    for (const finding of findingsOf(placed, ledger, examiner)) {
      // What keeps one object from being read mostly keeps all.
      const subject = finding.code === "state_unreadable" ? finding.code : (finding.object ?? placed.hash);
      if (!findings.has(subject)) findings.set(subject, finding);
    }
    if (findings.size >= MAX_FINDINGS) break;
    if (placed.seq % ENTRIES_BETWEEN_SIGNALS === 0) await breathe(undefined, { signal });
  }
  return [...findings.values()];
}

function findingsOf(placed: Placed, ledger: ReplayedLedger, examiner: Examiner): Finding[] {
  const { seq } = placed;
  if (!isReceipt(placed)) return examiner.damageOf(placed.entry).map((damage) => ({ ...damage, seq }));
  const { id, verified } = placed.entry;
  const evidence = evidenceOf(ledger, placed, examiner);
  if (evidence.damage.length > 0) {
    const remedy = `Receipt ${seq}, of job ${id}, binds it. Put it back from a backup or a bundle.`;
    return evidence.damage.map((damage) => ({ ...damage, message: `${damage.message} ${remedy}`, id, seq }));
  }
  // A fault in the chain is reported once, and not again for each receipt.
  const problem = verified && evidence.isAnchored && whyNotVerified(evidence);
  return problem ? [{ ...problem, id, seq }] : [];
}
