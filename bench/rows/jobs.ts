import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { BIN, ROOT, toLines } from "../../tests/support/world.ts";
import { growthLine, inTurns, memoryLine, peakOf, ratioLine, recordsOf, timed, watched } from "../measure.ts";
import { EDITED, newJob, PIPELINE, timeJobs, timePerJob, TOOLS, worldWith } from "../work.ts";

const SRT = `node ${join(ROOT, "bench/node_modules/@anthropic-ai/sandbox-runtime/dist/cli.js")} true`;
const ROUND_TRIP = `git -C repo worktree add -q --detach ../tree && echo line >> tree/${EDITED} &&
  git -C tree diff && git -C repo worktree remove --force ../tree`;

export function timeEmptyNode(world) {
  world.write({ "empty.cjs": "" });
  return timed(world, "node empty.cjs");
}

async function timeRoundTrip(world) {
  const ms = await timed(world, ROUND_TRIP);
  assert.match(readFileSync(world.path("out"), "utf8"), /^\+line$/m);
  return ms;
}

/** On an empty input a tool does all that it does before its first job, which `--version` would not. */
async function* startUp(t) {
  const world = worldWith(t, 1);
  await timeJobs(world, "sealane run", [newJob()]);
  // `sealane run` has a bundle of its own, and `check` stands for the commands that share the other.
  const commands = readdirSync(BIN).flatMap((tool) => (tool === "sealane" ? ["sealane run", "sealane check"] : tool));
  const lines = commands.map((command) => (command === "doctor" ? command : `${command} --allow-empty`));
  const measures = lines.map((line) => () => timed(world, `${line} </dev/null`));
  const [node, ...times] = await inTurns(41, [() => timeEmptyNode(world), ...measures]);
  for (const ms of [Math.min(...times), Math.max(...times)]) {
    const which = `${ms === Math.max(...times) ? "slowest" : "fastest"} tool (${commands[times.indexOf(ms)]})`;
    yield ratioLine(`Start-up, ${which}`, ms, "empty Node", node, 3);
  }
}

async function* oneJob(t) {
  const world = worldWith(t, 100);
  const [ms, srt] = await inTurns(15, [() => timePerJob(world, "sealane run", 1), () => timed(world, SRT)]);
  yield ratioLine("One job, `sealane run`", ms, "`srt true`", srt, 1);
}

async function* batch(t) {
  const world = worldWith(t, 100);
  await timePerJob(world, PIPELINE, 1);
  const peer = async () => (await inTurns(5, [() => timed(world, SRT)]))[0];
  const [ms, srt] = await inTurns(3, [() => timePerJob(world, PIPELINE, 60), peer], { warmUp: false });
  yield ratioLine("Per job in a batch of 60, five tools, 100 files", ms, "`srt true`", srt, 0.33);
}

async function* largeRepo(t) {
  const world = worldWith(t, 20_000);
  let states = 0;
  const cold = async () => {
    world.env.SEALANE_STATE = world.path(`state-${states++}`);
    return timePerJob(world, "sealane run", 1);
  };
  // Each leaves 20,000 files unwritten, which the next should not pay for.
  const settled = (measure) => async () => (await timed(world, "sync -f ."), measure());
  const measures = [() => timeRoundTrip(world), cold, () => timePerJob(world, PIPELINE, 20)].map(settled);
  const [git, first, warm] = await inTurns(3, measures, { warmUp: false });
  yield ratioLine("Per job in a batch of 20, five tools, 20,000 files", warm, "git worktree round trip", git, 0.2);
  yield ratioLine("First job on 20,000 files, cold, `sealane run`", first, "git worktree round trip", git, 1.5);
}

export const JOB_ROWS = { "start-up": startUp, "one-job": oneJob, batch, "large-repo": largeRepo };

/** One tool at a time, so that each has its own time and memory. Four jobs run at once, to shorten the wait. */
const manyJobsThrough = (commands) =>
  async function* (t) {
    const sizes = [1000, 10_000];
    const worlds = sizes.map((length) => {
      const world = worldWith(t, 100);
      world.write({ in: toLines(Array.from({ length }, () => newJob())) });
      return world;
    });
    for (const command of commands) {
      const [tool, ...args] = command.split(" ");
      const times = [];
      for (const [index, world] of worlds.entries()) {
        times.push(await timed(world, `${watched(tool)} ${args.join(" ")} -j 4 <in`));
        assert.equal(recordsOf(world).filter(({ ok }) => ok).length, sizes[index]);
        renameSync(world.path("out"), world.path("in"));
      }
      yield growthLine(`10,000 jobs through ${command}`, sizes, times);
      const peaks = worlds.map((world) => peakOf(world, tool));
      yield memoryLine(`10,000 jobs through ${command}, memory`, sizes[0], peaks);
    }
  };

export const SLOW_ROWS = {
  "many-jobs": manyJobsThrough(["proxy-render", ...TOOLS, "push-gate"]),
  "many-jobs-run": manyJobsThrough(["sealane run"]),
};
