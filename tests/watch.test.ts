import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { lockNow } from "../packages/store/src/lock.ts";
import { ASK_GATEWAY, useScriptedGateway } from "./support/agents.ts";
import { eventually } from "./support/processes.ts";
import { GRADED, makeWorld, toLines } from "./support/world.ts";

const ESCAPE = "\u001B";
// Sets the window's title, with a 7-bit and an 8-bit introducer.
const HOSTILE = String.raw`printf '\033]0;owned\007 \302\2350;owned\007\n'`;

/** A world whose `held` job goes on until `release` is called. */
async function watchedWorld(t) {
  const world = makeWorld(t);
  world.repo();
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await useScriptedGateway(t, world, () => released.then(() => ({ text: "Go on." })));
  const job = (id, command, agent = {}) =>
    world.job({ id, agent: { backend: "command", command, ...agent }, verify: { command: "echo testing" } });
  const held = job("held", `echo before; ${ASK_GATEWAY} > reply; echo after`, { gateway: "scripted", model: "any" });
  world.write({ "jobs.ndjson": toLines([job("rude", `${HOSTILE}; exit 1`), held, job("last", "touch new")]) });
  return { world, release };
}

// script(1) gives the line a real terminal.
const onTerminal = (line) => `script --quiet --return --command "${line}" /dev/null`;

test("on a terminal one tool draws live progress and the summary, and an agent cannot send escape codes", async (t) => {
  const { world, release } = await watchedWorld(t);
  const running = world.start(onTerminal(`stty cols 200; cat jobs.ndjson | ${GRADED} | receipt`), {
    env: { TERM: "xterm" },
  });
  let screen = "";
  running.stdout.on("data", (chunk) => (screen += chunk));
  await eventually(() => /1\/3 done {2}1 running {2}1 failed {2}about .* left {2}held \(dispatch\)/.test(screen));
  release();
  const { exitCode, stdout } = await running;

  assert.equal(exitCode, 3);
  assert.deepEqual(stdout.match(/[\w-]+: \d+ ok, .* tokens/g), ["1mreceipt: 2 ok, 1 failed, 110 tokens"]);
  assert.ok(stdout.includes(`${ESCAPE}[32mreceipt: held: verified`));
  assert.match(stdout, /owned/);
  assert.deepEqual([stdout.includes(`${ESCAPE}]`), stdout.includes("\u009D")], [false, false]);
});

test("elsewhere progress is plain lines, NO_COLOR drops the colour, and --quiet drops it all", async (t) => {
  const { world, release } = await watchedWorld(t);
  release();
  const plain = await world.sh(`cat jobs.ndjson | ${GRADED} | receipt`);
  const lines = plain.stderr.split("\n").filter((line) => !line.startsWith("  | "));
  assert.deepEqual(
    lines.map((line) => line.replace(/(agent_failed|tokens).*/, "$1")),
    [
      "dispatch: rude: agent_failed",
      "receipt: held: verified",
      "receipt: last: verified",
      "receipt: 2 ok, 1 failed, 110 tokens",
    ],
  );
  assert.ok(!plain.stderr.includes(ESCAPE));

  const { stdout } = await world.sh(onTerminal("sealane run jobs.ndjson > /dev/null"), {
    env: { TERM: "xterm", NO_COLOR: "1" },
  });
  assert.match(stdout, /sealane: 2 ok, 1 failed, 0 tokens/);
  assert.doesNotMatch(stdout, /\u001B\[\d+m/);
  assert.equal((await world.sh("sealane run jobs.ndjson --quiet")).stderr, "");
});

test("status and logs work from another shell, while a job runs and after", async (t) => {
  const { world, release } = await watchedWorld(t);
  const status = async () => (await world.sh("sealane status")).records.map((job) => `${job.id} ${job.status}`).join();
  const running = world.start("sealane run jobs.ndjson; true");
  await eventually(async () => (await world.sh("sealane logs held")).stdout === "before");
  assert.equal(await status(), "rude failed,held running,last waiting");
  assert.match((await world.sh("sealane logs last")).stderr, /last has written nothing yet/);

  const stopped = world.start("exec sealane logs held -f");
  await new Promise((resolve) => stopped.stdout.once("data", resolve));
  stopped.kill("SIGINT");
  assert.deepEqual([(await stopped).exitCode, (await stopped).stderr], [130, ""]);

  const following = world.start("sealane logs held -f");
  await new Promise((resolve) => following.stdout.once("data", resolve));
  release();
  assert.equal((await following).stdout, "before\nafter\ntesting");
  await running;
  assert.equal(await status(), "rude failed,held done,last done");
  assert.match((await world.sh("sealane status --format table")).stdout, /^held +done +receipt .* 110$/m);

  // The next run replaces the journal, so these come from the ledger.
  await world.sh("netprobe < jobs.ndjson");
  assert.equal((await world.sh("sealane logs held")).stdout, "before\nafter\ntesting");
  assert.equal((await world.sh("sealane logs rude")).stdout, String.raw`\u001b]0;owned\u0007 \u009d0;owned\u0007`);
  assert.equal((await world.sh("sealane logs nobody")).exitCode, 2);
});

test("logs gives the cause of a job that never reached its agent, and ends each log's last line", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const command = (text) => `touch new; printf '${text}'`;
  const jobs = [
    world.job({ id: "refused", agent: { backend: "command", command: "true", effort: "xhigh" } }),
    world.job({
      agent: { backend: "command", command: command("one\\r\\ntwo") },
      verify: { command: command("three") },
    }),
  ];
  await world.sh("sealane run", { input: jobs });
  assert.match((await world.sh("sealane logs refused")).stderr, /^sealane: gate: effort_denied: .*no effort "xhigh"/);
  assert.equal((await world.sh("sealane logs fix")).stdout, "one\ntwo\nthree");
});

test("the jobs of a killed pipeline show as stopped", async (t) => {
  const { world } = await watchedWorld(t);
  const running = world.start("exec sealane run jobs.ndjson");
  await eventually(async () => (await world.sh("sealane logs held")).stdout === "before");
  running.kill("SIGKILL");
  await running;
  const { records } = await world.sh("sealane status");
  assert.deepEqual(
    records.map(({ status }) => status),
    ["failed", "stopped", "stopped"],
  );
});

test("a refused line counts as failed, and does not stand for the job whose id it repeats", async (t) => {
  const { world, release } = await watchedWorld(t);
  await world.sh(`(grep held jobs.ndjson; grep held jobs.ndjson; echo junk) > twice.ndjson`);
  const running = world.start(onTerminal("stty cols 200; sealane run twice.ndjson > /dev/null"), {
    env: { TERM: "xterm" },
  });
  let screen = "";
  running.stdout.on("data", (chunk) => (screen += chunk));
  // No time left yet, since no job has shown the pace.
  await eventually(() => /2\/3 done {2}1 running {2}2 failed {2}[\d.]+ s {2}held \(dispatch\)/.test(screen));
  assert.match(
    (await world.sh("sealane status --format table")).stdout,
    /^held +running .* ago +-\nheld \(line 2\) +failed .* invalid_input\n\(line 3\) +failed .* invalid_input$/m,
  );
  release();
  assert.equal((await running).exitCode, 2);
});

test("a job that one shell runs again has the later outcome, and a rerun names the branch that has its work", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const job = (command) => toLines([world.job({ verify: { command } })]);
  world.write({ bad: job("false"), good: job("true") });
  // netprobe waits for its input, and so keeps the shell's journal alive across the runs.
  const { stdout, stderr } = await world.sh(`coproc { exec netprobe --allow-empty; }
    until [ -s state/cache/live/*.ndjson ]; do sleep 0.05; done 2> /dev/null
    for file in bad good good; do sealane run $file --push . > /dev/null; done
    sealane status; exec {COPROC[1]}>&-; wait`);
  assert.deepEqual([JSON.parse(stdout).status, JSON.parse(stdout).code], ["done", null]);
  assert.deepEqual(stderr.match(/verified.*/g), [
    "verified, pushed as sealane/fix",
    "verified, already on sealane/fix",
  ]);
});

test("a journal in the layout of 0.1.0 is read, spared while its pipeline runs, and then replaced", async (t) => {
  const world = makeWorld(t);
  const events = [{ joined: "receipt" }, { id: "old", stage: "dispatch", step: "running", at: Date.now() }];
  world.write({ "events.ndjson": toLines(events), "logs/old": "so far\n" }, "state/cache/live/host-1");
  const lock = lockNow(world.path("state/cache/live/host-1.lock"), { shared: true });
  const status = async () => (await world.sh("sealane status")).record.status;

  await world.sh("grade --allow-empty");
  assert.deepEqual([await status(), (await world.sh("sealane logs old")).stdout], ["running", "so far"]);
  lock.release();
  assert.equal(await status(), "stopped");
  await world.sh("grade --allow-empty");
  assert.equal(readdirSync(world.path("state/cache/live")).length, 1);
});
