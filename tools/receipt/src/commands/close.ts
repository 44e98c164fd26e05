import { EXIT_CODES } from "@sealane/records";
import { command, readWantedJobs } from "@sealane/stage";
import {
  auditObjects,
  type Finding,
  findingsAgainst,
  judgeCompletion,
  Ledger,
  openLedger,
  refuseFindings,
  type State,
  type Wanted,
} from "@sealane/store";

export interface Closed {
  outcome: "succeeded" | "failed";
  jobs: number;
  verified: number;
  findings: Finding[];
}

export const close = command({
  usage: "close",
  summary: "End a batch with an entry that says whether all its jobs are verified",
  examples: [["$0 close --jobs jobs.ndjson", "Record whether the batch succeeded"]],
  options: {
    jobs: {
      type: "string",
      demandOption: true,
      describe: "The batch: jobs or records, - for stdin",
    },
  },
  async run(args, session) {
    const state = await session.state();
    const list = await readWantedJobs(args.jobs, state, session.signal);
    refuseFindings(list.findings);
    const { findings, ...closed } = await closeBatch(state.create(), list.jobs, session.signal);
    for (const finding of findings) await session.write({ ok: false, ...finding });
    await session.write({ ok: findings.length === 0, ...closed });
    return findings.length === 0 ? 0 : EXIT_CODES.fail;
  },
});

/** Decides as doctor does, and holds the lock meanwhile, so that the entry follows the very ledger that it judges. */
export function closeBatch(state: State, jobs: ReadonlyMap<string, Wanted>, signal: AbortSignal): Promise<Closed> {
  return new Ledger(state).write(async (writer) => {
    await writer.recover();
    const ledger = openLedger(state);
    const verdicts = await judgeCompletion(ledger, jobs);
    const findings = [...(await auditObjects(ledger, signal)), ...findingsAgainst(verdicts)];

    const summary = {
      outcome: findings.length === 0 ? "succeeded" : "failed",
      jobs: jobs.size,
      verified: verdicts.filter(({ problem }) => !problem).length,
    } as const;
    const judged = verdicts.map(({ id, receipt, problem }) => ({ id, receipt, code: problem?.code ?? null }));
    const [place] = await writer.append([{ kind: "close", ...summary, files: [state.objects.putJson(judged)] }]);
    return { ...summary, seq: place?.seq, hash: place?.hash, findings };
  }, signal);
}
