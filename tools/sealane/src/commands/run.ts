import { dispatchStage } from "@sealane/dispatch/stage";
import { gateStage } from "@sealane/g5-gate/stage";
import { gradeStage } from "@sealane/grade/stage";
import { probeStage } from "@sealane/netprobe/stage";
import { policyStage, renderPolicy } from "@sealane/proxy";
import { pushStage } from "@sealane/push-gate/stage";
import { receiptStage } from "@sealane/receipt/stage";
import { type AnyStage, command, forEachJob, PIN_OPTIONS, startPipeline, STREAM_OPTIONS } from "@sealane/stage";

function stagesFor(remote: string | undefined): AnyStage[] {
  const push = remote === undefined ? [] : [pushStage({ remote })];
  return [policyStage, probeStage, gateStage(), dispatchStage(), gradeStage, receiptStage(), ...push];
}

export const runCommand = command({
  usage: "run [file]",
  summary: "Take jobs through the whole pipeline, in one process",
  examples: [
    ["sealane run jobs.ndjson -j 4 > records.ndjson", "Run, grade and record four jobs at a time"],
    ["sealane run jobs.ndjson --push origin", "Also push each verified job's branch"],
  ],
  positionals: { file: { type: "string", describe: "The jobs. Default: stdin" } },
  options: {
    ...STREAM_OPTIONS,
    ...PIN_OPTIONS,
    push: {
      type: "string",
      describe: "Push verified work to this remote; . is the job's repository",
    },
    "dry-run": { type: "boolean", describe: "Print each job's resolved plan, and write nothing" },
  },
  async run(args, session) {
    if (!args["dry-run"]) return startPipeline(stagesFor(args.push), args, session);
    return forEachJob(args, session, {
      async onJob(job, meta) {
        const { kind: _kind, written: _written, ...plan } = job;
        await session.write({
          id: job.id,
          ok: true,
          plan: { ...plan, proxy: renderPolicy(job), remote: args.push },
          meta,
        });
        return 0;
      },
    });
  },
});
