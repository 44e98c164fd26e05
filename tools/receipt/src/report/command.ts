import { EXIT_CODES, kindOf } from "@sealane/records";
import { command } from "@sealane/stage";
import { render as junit } from "./formats/junit.ts";
import { render as markdown } from "./formats/markdown.ts";
import { render as sweBench } from "./formats/swe-bench.ts";
import { render as table } from "./formats/table.ts";
import { gather, type Report } from "./gather.ts";
import { render as html } from "./html/page.ts";

const FORMATS = { table, markdown, junit, html, "swe-bench": sweBench };

export const report = command({
  usage: "report",
  summary: "Print each job's verdict, cause, tokens and time, with totals",
  examples: [
    ["$0 report", "A table of every job's latest receipt"],
    ["$0 report --jobs jobs.ndjson --format html > report.html", "One batch, as a page with diffs"],
    ['$0 report --format markdown >> "$GITHUB_STEP_SUMMARY"', "A CI step's summary"],
  ],
  options: {
    format: {
      choices: Object.keys(FORMATS) as (keyof typeof FORMATS)[],
      default: "table",
      describe: "What to print",
    },
    jobs: { type: "string", describe: "Only this batch: jobs or records, - for stdin" },
    id: {
      type: "string",
      array: true,
      conflicts: "jobs",
      describe: "Only this job; may be repeated",
    },
    "exit-zero": { type: "boolean", describe: "With --jobs: exit 0 although a job is not verified" },
  },
  async run(args, session) {
    const gathered = await gather(await session.state(), args, session.signal);
    await session.print(FORMATS[args.format as keyof typeof FORMATS](gathered));
    // Also here, since a report mostly goes to a file.
    const [first] = gathered.findings;
    if (first && !process.stdout.isTTY) session.complain(`${first.code}: ${first.message}`);
    return exitCodeOf(gathered, args.jobs !== undefined && !args["exit-zero"]);
  },
});

// As doctor's: a ledger may well hold failures, but a batch that is asked about must be complete.
function exitCodeOf({ findings, jobs }: Report, mustBeComplete: boolean): number {
  if (findings.some(({ code }) => kindOf(code) === "input")) return EXIT_CODES.input;
  const isIncomplete = mustBeComplete && jobs.some(({ verdict }) => verdict !== "verified");
  return findings.length > 0 || isIncomplete ? EXIT_CODES.fail : 0;
}
