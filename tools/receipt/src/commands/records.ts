import { type Block, endOf, type Failure, failureOf, recordOf, type StreamRecord, verdictOf } from "@sealane/records";
import { command, exitCodeOf, STREAM_OPTIONS } from "@sealane/stage";
import {
  evidenceOf,
  markFinished,
  newRun,
  openLedger,
  type Receipt,
  refuseFindings,
  type ReplayedLedger,
  whyNotVerified,
} from "@sealane/store";
import { selectLatest } from "../select.ts";

export const records = command({
  usage: "records",
  summary: "Print the record of each job's latest receipt, as receipt wrote it",
  examples: [["$0 records --verified | push-gate --push origin", "Push all verified work, also after an import"]],
  options: {
    id: { type: "string", array: true, describe: "Only this job; may be repeated" },
    verified: { type: "boolean", describe: "Leave out jobs whose latest receipt is not verified" },
    "exit-zero": STREAM_OPTIONS["exit-zero"],
  },
  async run(args, session) {
    const state = await session.state();
    const ledger = openLedger(state);
    refuseFindings(ledger.findings);
    const run = newRun("receipt");
    let exitCode = 0;
    for (const receipt of selectLatest(ledger, args.id)) {
      session.signal.throwIfAborted();
      if (args.verified && !receipt.entry.verified) continue;
      const record = recordOfReceipt(ledger, receipt);
      exitCode = Math.max(exitCode, exitCodeOf(record, args["exit-zero"]));
      await session.write({ ...record, run });
    }
    markFinished(state, run);
    return exitCode;
  },
});

// The ledger does not bind the receipt's own block, which is stored after the line. So it is made again from the line.
function recordOfReceipt(ledger: ReplayedLedger, receipt: Receipt): StreamRecord {
  const { entry, seq, hash, offset } = receipt;
  const evidence = evidenceOf(ledger, receipt);
  const { pinned, blocks } = evidence.chain;
  const against = whyNotVerified(evidence);
  const problem = against && !failureOf(blocks) ? ((entry.failure as Failure | null) ?? against) : undefined;
  const block = {
    stage: "receipt",
    ...verdictOf(problem),
    seq,
    hash,
    offset,
    verified: !against,
    started_at: entry.at,
    duration_ms: 0,
    prev: endOf(evidence.chain),
  };
  const stored = { ...block, digest: ledger.state.objects.putJson(block) } as Block<"receipt">;
  return { id: entry.id, ...recordOf({ pinned, blocks: { ...blocks, receipt: stored } }) };
}
