import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { makeWorld, toLines } from "../tests/support/world.ts";
import { recordsOf, timed } from "./measure.ts";

export const TOOLS = ["netprobe", "g5-gate", "dispatch", "grade", "receipt"];
export const PIPELINE = TOOLS.join(" | ");
export const EDITED = "src/0/0.txt";

/** A world with a packed repository of so many files, a hundred to a folder. */
export function worldWith(t, files) {
  const world = makeWorld(t);
  // Faster than the world's own removal, which takes what is left.
  t.after(() => rm(world.dir, { recursive: true }).catch(() => undefined));
  const entries = Array.from({ length: files }, (_, n) => [
    `src/${Math.floor(n / 100)}/${n % 100}.txt`,
    `This is a line of file ${n}.\n`.repeat(40),
  ]);
  world.write({ ".gitconfig": "[gc]\nauto = 0\n" }, "home");
  world.repo(Object.fromEntries(entries));
  world.git("repack", "-adq");
  return world;
}

/** A job that appends one line and looks for it. Each is new, so that no cached result serves it. */
export function newJob(fields = {}) {
  const id = randomUUID();
  return {
    id,
    repo: "repo",
    agent: { backend: "command", command: `echo ${id} >> ${EDITED}; echo ${id}` },
    verify: { command: `grep ${id} ${EDITED}` },
    ...fields,
  };
}

/** Times a shell line over jobs, each of which must have been run and verified. */
export async function timeJobs(world, line, jobs) {
  world.write({ "jobs.ndjson": toLines(jobs) });
  const ms = await timed(world, `{ ${line}; } <jobs.ndjson`);
  const verified = recordsOf(world).filter(({ dispatch, receipt }) => receipt.verified && !dispatch.reused);
  assert.equal(verified.length, jobs.length);
  return ms;
}

export async function timePerJob(world, line, length, fields = {}) {
  const jobs = Array.from({ length }, () => newJob(fields));
  return (await timeJobs(world, line, jobs)) / length;
}
