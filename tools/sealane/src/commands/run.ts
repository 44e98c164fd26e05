import { renderPolicy } from "@sealane/proxy";
import { type AnyStage, command, forEachJob, PIN_OPTIONS, runStages, STREAM_OPTIONS } from "@sealane/stage";

async function loadStages(remote: string | undefined): Promise<AnyStage[]> {
  return [
    (await import("@sealane/proxy")).policyStage,
    (await import("@sealane/netprobe")).probeStage,
    (await import("@sealane/g5-gate")).gateStage(),
    (await import("@sealane/dispatch")).dispatchStage(),
    (await import("@sealane/grade")).gradeStage,
    (await import("@sealane/receipt")).receiptStage(),
    ...(remote === undefined ? [] : [(await import("@sealane/push-gate")).pushStage({ remote })]),
  ];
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
      requiresArg: true,
      describe: "Push verified work to this remote; . is the job's repository",
    },
    "dry-run": { type: "boolean", describe: "Print each job's resolved plan, and write nothing" },
  },
  async run(args, session) {
    if (!args["dry-run"]) return runStages(await loadStages(args.push), args, session);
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
