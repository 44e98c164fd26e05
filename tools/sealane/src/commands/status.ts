import { formatCount, formatDuration, formatTable } from "@sealane/records";
import { command, isRunning, journalFiles, nameOfJob, PipelineView } from "@sealane/stage";

interface JobRow {
  id: string | null;
  line: number | undefined;
  status: string;
  stage: string;
  code: string | null;
  tokens: number | null;
  since: string;
}

function rowsOf(journal: string): JobRow[] {
  const isAlive = isRunning(journal);
  const view = new PipelineView(journal).refresh();
  view.close();
  return [...view.jobs.values()].map((job) => {
    const status = view.statusOf(job);
    const isAbandoned = !isAlive && (status === "running" || status === "waiting");
    const { id, line, stage, code = null, tokens = null, at } = job;
    const since = new Date(at).toISOString();
    return { id, line, status: isAbandoned ? "stopped" : status, stage, code, tokens, since };
  });
}

function cellsOf({ status, stage, code, tokens, since, ...job }: JobRow): string[] {
  const age = `${formatDuration(Date.now() - Date.parse(since))} ago`;
  return [nameOfJob(job), status, stage, age, tokens === null ? "-" : formatCount(tokens), code ?? ""];
}

export const statusCommand = command({
  usage: "status",
  summary: "Show where each job of the running pipelines, or of the last one, is",
  examples: [["watch sealane status --format table", "Follow a batch from another shell"]],
  options: { format: { choices: ["ndjson", "table"], describe: "Default: table on a terminal, else ndjson" } },
  async run({ format = process.stdout.isTTY ? "table" : "ndjson" }, session) {
    const state = await session.state();
    const rows = journalFiles(state).flatMap(rowsOf);
    if (rows.length === 0) session.note(`No pipeline has run in ${state.root}.`);
    else if (format === "ndjson") for (const row of rows) await session.write(row);
    else
      await session.print(formatTable([["JOB", "STATUS", "STAGE", "SINCE", "TOKENS", "CAUSE"], ...rows.map(cellsOf)]));
    return 0;
  },
});
