import { setImmediate as breathe } from "node:timers/promises";
import { SealaneError } from "@sealane/records";
import { isReceipt, type Placed, type Receipt } from "../ledger/entry.ts";
import { type Evidence, Examiner } from "../receipts/evidence.ts";
import { whyNotVerified } from "../receipts/verified.ts";
import { trustedKeys } from "../signing/keys.ts";
import type { State } from "../state.ts";
import { auditChain, type ReplayedLedger } from "./chain-audit.ts";
import type { Finding } from "./diagnose.ts";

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

/** The operator's own ledger, replayed. Throws if it departs from its anchor. One that was never begun is empty. */
export function openLedger(state: State): ReplayedLedger {
  const ledger = auditChain(state, { keys: trustedKeys() });
  refuseFindings(ledger.findings.filter(({ code }) => code !== "nothing_recorded"));
  return ledger;
}

/** As `openLedger`, but it also throws if a bound object is damaged. */
export async function openAuditedLedger(state: State, signal: AbortSignal): Promise<ReplayedLedger> {
  const ledger = openLedger(state);
  refuseFindings(await auditObjects(ledger, signal));
  return ledger;
}

export function refuseFindings([first]: readonly Finding[], subject = ""): void {
  if (first) throw new SealaneError(first.code, `${subject && `${subject}: `}${first.message}`);
}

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
