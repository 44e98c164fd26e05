import { checkJob } from "@sealane/judge";
import { exitCodeFor, problemOf } from "@sealane/records";
import { command, forEachJob, PIN_OPTIONS, STREAM_OPTIONS } from "@sealane/stage";

export const checkCommand = command({
  usage: "check [file]",
  summary: "Try each job's setup and its tests on the base, with no agent and no tokens",
  examples: [
    ["sealane check jobs.ndjson", "Find a wrong command or test name before a batch runs"],
    ["sealane check jobs.ndjson | jq .check.must_fix", "List what a patch must fix"],
  ],
  positionals: { file: { type: "string", describe: "The jobs. Default: stdin" } },
  options: { ...PIN_OPTIONS, fresh: STREAM_OPTIONS.fresh, "allow-empty": STREAM_OPTIONS["allow-empty"] },
  run: (args, session) =>
    forEachJob(args, session, {
      store: true,
      async onJob(job, meta) {
        const { signal } = session;
        const note = (message: string): void => session.note(`${job.id}: ${message}`);
        const context = {
          job,
          state: await session.state(),
          fresh: args.fresh ?? false,
          signal,
          note,
          live: () => undefined,
        };
        const { fields, problem } = await checkJob(context).catch((error: unknown) => {
          signal.throwIfAborted();
          return { fields: undefined, problem: problemOf(error) };
        });
        for (const warning of fields?.warnings ?? []) note(warning);
        const outcome = problem ? `${problem.code}: ${problem.message}` : "ready";
        session.note(`${job.id}: ${outcome}`, problem ? "red" : "green");
        await session.write({
          id: job.id,
          ok: !problem,
          failure: problem && { stage: "grade", ...problem },
          check: fields,
          meta,
        });
        return problem ? exitCodeFor(problem.code) : 0;
      },
    }),
});
