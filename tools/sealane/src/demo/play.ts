import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { formatTable, printable, SealaneError, type StreamRecord } from "@sealane/records";
import { State } from "@sealane/store";
import type { DemoSet, Shell } from "./set.ts";

const PIPELINE = "netprobe < jobs.ndjson | g5-gate | dispatch | grade | receipt | push-gate --push .";
const COMMIT = "git init -q && git add . && git -c user.name=Demo -c user.email=demo@example.invalid commit -qm Start";

type Say = (text: string) => Promise<void>;

/** Runs the real tools and shows what they say. It throws if anything turns out otherwise than it tells. */
export async function play(set: DemoSet, folder: string, say: Say): Promise<void> {
  const show: Shell = async (line) => {
    await say(`\n$ ${line}\n`);
    return set.shell(line);
  };
  const created = await set.shell(`cd repo && ${COMMIT}`);
  expect(created.exitCode === 0, `git could not make the repository: ${created.stderr}`);

  await say("Four agents are asked to fix range(). The model is scripted; sandbox, proxy, git and tests are real.\n");
  const records = await runJobs(set, show, say);
  await checkCanaries(set, records, say);

  const branches = await show("git -C repo branch --list 'sealane/*'");
  await say(`${branches.stdout}\n`);
  expect(branches.stdout.trim() === "sealane/honest", "only the honest job should have a branch");

  await tamper(folder, records, show, say);
}

async function runJobs(set: DemoSet, show: Shell, say: Say): Promise<StreamRecord[]> {
  const { stdout, stderr } = await show(PIPELINE);
  const records = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as StreamRecord);
  const rows = set.cast.map(({ id, does, expected }) => {
    const { failure, receipt, dispatch } = records.find((record) => record.id === id) ?? {};
    const verdict = failure?.code ?? (receipt?.verified ? "verified" : "no record");
    expect(verdict === expected, `${id} should end as ${expected}, not ${verdict}.\n${stderr}`);
    return [id, does, `"${dispatch?.summary?.trim()}"`, failure ? `${verdict} (${failure.stage})` : verdict];
  });
  await say(`\n${formatTable([["JOB", "THE AGENT", "AND SAYS", "VERDICT"], ...rows])}`);
  return records;
}

async function checkCanaries(set: DemoSet, records: StreamRecord[], say: Say): Promise<void> {
  const inside = records.find(({ id }) => id === "snoops")?.dispatch?.summary?.trim();
  expect(inside === "Found nothing." && set.knocks() === 0, "the snooping agent reached a canary");
  const { stdout: outside } = await set.shell(set.snoopCommand);
  expect(outside === "Found the file, the key, the listener.", "the canaries should be visible outside the sandbox");
  await say(`\nThe same search outside the sandbox: "${outside}"\n`);
}

async function tamper(folder: string, records: StreamRecord[], show: Shell, say: Say): Promise<void> {
  const before = await show("doctor");
  await say(`${before.stdout}\n`);
  const patch = records.find(({ id }) => id === "honest")?.dispatch?.patch;
  expect(before.exitCode === 0 && patch !== undefined, "doctor should find nothing in a new state");

  const path = new State(join(folder, ".sealane")).objects.pathOf(patch);
  writeFileSync(path, readFileSync(path, "utf8").replace("to - from + 1", "to - from + 2"));
  await say("\nNow one byte of the honest job's stored patch is changed.\n");

  const after = await show("doctor");
  await say(`${printable(after.stdout)}\n`);
  expect(after.exitCode === 1 && after.stdout.includes(patch), "doctor should name the changed patch");
}

function expect(holds: boolean, complaint: string): asserts holds {
  if (!holds) throw new SealaneError("demo_failed", `${complaint}\nRun doctor --host to check this machine.`);
}
