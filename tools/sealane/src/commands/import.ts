import { jobSchema, listSome, parseOrThrow, SealaneError } from "@sealane/records";
import { command } from "@sealane/stage";
import { readPredictions, readRows, readTable } from "./import/swe-bench-files.ts";
import { jobFor } from "./import/swe-bench-job.ts";

export const importCommand = command({
  usage: "import <format> <rows>",
  summary: "Turn SWE-bench rows into jobs",
  examples: [
    ["sealane import swe-bench rows.jsonl --predictions preds.jsonl --repos ~/src", "Grade a model's patches"],
    ["sealane import swe-bench rows.jsonl --predictions gold --repo sympy", "Grade the upstream fixes"],
    ["sealane import swe-bench rows.jsonl --backend codex --table repos.json", "Have an agent solve each row"],
  ],
  positionals: {
    format: { type: "string", choices: ["swe-bench"], demandOption: true },
    rows: { type: "string", demandOption: true, describe: "The data set, as JSON or JSON Lines; - for stdin" },
  },
  options: {
    predictions: { type: "string", describe: 'The patches to grade, or "gold" for those in the rows' },
    backend: {
      type: "string",
      conflicts: "predictions",
      describe: "The agent that solves each row, in place of predictions",
    },
    model: { type: "string", implies: "backend", describe: "That agent's model" },
    repos: {
      type: "string",
      default: ".",
      describe: "The folder of clones, each named OWNER/NAME, OWNER__NAME or NAME",
    },
    repo: { type: "string", describe: "One clone, for every row" },
    command: { type: "string", describe: "The test command for every row. {files} and {modules} name the row's tests" },
    table: { type: "string", describe: "A JSON file of job fields, by OWNER/NAME or OWNER/NAME@VERSION" },
  },
  async run(args, session) {
    if (!args.predictions && !args.backend) {
      throw new SealaneError(
        "invalid_usage",
        "Give --predictions FILE, --predictions gold, or an agent with --backend.",
      );
    }
    const rows = await readRows(args.rows, session.signal);
    const table = args.table ? await readTable(args.table, session.signal) : {};
    const predictions = args.predictions ? await readPredictions(args.predictions, rows, session.signal) : undefined;

    const left = rows
      .filter(({ instance_id }) => predictions && !predictions.has(instance_id))
      .map(({ instance_id }) => instance_id);
    if (left.length > 0) session.note(`No prediction, so no job, for ${listSome(left)}.`);
    // Every job is checked before one is written, so that a pipeline never grades half a data set.
    const jobs = rows
      .filter(({ instance_id }) => predictions?.has(instance_id) ?? true)
      .map((row) => jobFor(row, predictions?.get(row.instance_id), { ...args, table }));
    for (const job of jobs) parseOrThrow(jobSchema, job, "invalid_input", job.id);
    for (const job of jobs) await session.write(job);
    return 0;
  },
});
