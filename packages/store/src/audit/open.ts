import { SealaneError } from "@sealane/records";
import { trustedKeys } from "../signing/keys.ts";
import type { State } from "../state.ts";
import { auditChain, type ReplayedLedger } from "./chain-audit.ts";
import type { Finding } from "./diagnose.ts";
import { auditObjects } from "./objects.ts";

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
