import { formatCount, formatDuration, listSome } from "@sealane/records";
import type { PipelineView } from "./pipeline-view.ts";

/** One line on the whole pipeline. The time left assumes that the other jobs take as long as those so far. */
export function progressLine(view: PipelineView, elapsedMs: number): string {
  const jobs = [...view.jobs.values()];
  const running = jobs.filter((job) => view.statusOf(job) === "running");
  const failed = jobs.filter((job) => view.statusOf(job) === "failed").length;
  const done = jobs.filter((job) => view.statusOf(job) === "done").length + failed;
  const measured = jobs.flatMap(({ tokens }) => tokens ?? []);
  // A refused line took no time, and says nothing of the pace.
  const timed = done - jobs.filter(({ line }) => line).length;
  const left = timed > 0 && (elapsedMs / timed) * (jobs.length - done);
  const names = running.map(({ id, stage }) => `${id} (${stage})`);
  return [
    `${done}/${jobs.length} done`,
    `${running.length} running`,
    `${failed} failed`,
    measured.length > 0 && `${formatCount(measured.reduce((sum, tokens) => sum + tokens))} tokens`,
    left ? `about ${formatDuration(left)} left` : formatDuration(elapsedMs),
    listSome(names, 2),
  ]
    .filter(Boolean)
    .join("  ");
}
