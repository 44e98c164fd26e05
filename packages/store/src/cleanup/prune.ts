import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Digest } from "@sealane/records";
import type { ReplayedLedger } from "../audit/chain-audit.ts";
import { openAuditedLedger } from "../audit/open.ts";
import { namesIn } from "../files.ts";
import { boundObjects, keptObjects } from "../ledger/entry.ts";
import { Ledger } from "../ledger/ledger.ts";
import type { State } from "../state.ts";
import { diskUsage, dropValues, usedAt } from "./cache-entries.ts";

/** Deletes the logs of receipts older than `cutoff`, after the ledger has recorded that it may. */
export function pruneLogs(state: State, cutoff: number, signal: AbortSignal): Promise<{ logs: number; bytes: number }> {
  return new Ledger(state).write(async (writer) => {
    await writer.recover();
    // Pruning must not paper over a log that went missing before.
    const ledger = await openAuditedLedger(state, signal);
    const { before, logs } = findOldLogs(ledger, cutoff);
    spareCachedLogs(state, logs, cutoff);
    const isOld = (path: string): boolean => usedAt(path) > 0 && usedAt(path) < cutoff;
    const paths = [...logs].map((log) => state.objects.pathOf(log)).filter(isOld);
    if (paths.length > 0 && before > ledger.prunedBefore) await writer.append([{ kind: "prune", before }]);

    let bytes = 0;
    for (const path of paths) {
      bytes += diskUsage(path);
      if (isOld(path)) rmSync(path, { force: true });
    }
    return { logs: paths.length, bytes };
  }, signal);
}

function findOldLogs(ledger: ReplayedLedger, cutoff: number): { before: number; logs: Set<Digest> } {
  const logs = new Set<Digest>();
  let before = 1;
  for (const { entry, seq } of ledger.entries()) {
    if (Date.parse(entry.at) >= cutoff) break;
    if (entry.kind !== "receipt") continue;
    for (const log of entry.logs) logs.add(log);
    before = seq + 1;
  }
  // Equal content is one object, so an old log may also be a newer log, or a patch.
  for (const { entry, seq } of ledger.entries()) {
    for (const digest of seq < before ? keptObjects(entry) : boundObjects(entry)) logs.delete(digest);
  }
  return { before, logs };
}

// A result that is reused brings its logs to a new receipt. So an old result goes, and a recent one keeps them.
function spareCachedLogs({ cache }: State, logs: Set<Digest>, cutoff: number): void {
  dropValues(cache.root, (_name, time) => time < cutoff);
  for (const name of namesIn(cache.root).filter((each) => each.endsWith(".json"))) {
    const named = readFileSync(join(cache.root, name), "utf8").match(/sha256:[0-9a-f]{64}/g) ?? [];
    for (const digest of named) logs.delete(digest as Digest);
  }
}
