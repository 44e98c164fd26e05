import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { startScriptedModel } from "../tools/sealane/src/scripted-model/index.ts";
import { FIX, GRADED, makeWorld, ROOT, toLines } from "./support/world.ts";

const KEY = "made-up-key-0123456789";
const NOBODY = 65_534;

async function codexFixesTheRepository(t, asPlainUser) {
  const world = makeWorld(t);
  const model = await startScriptedModel([{ shell: FIX }, { text: "Fixed." }]);
  t.after(model.close);
  world.repo();
  const agent = { backend: "codex", model: "gpt-5.5", gateway: "local" };
  world.write({
    "sealane.json": JSON.stringify({ gateways: { local: { kind: "openai", url: model.url, key_env: "LOCAL_KEY" } } }),
    "jobs.ndjson": toLines([world.job({ prompt: "Make range() include its end.", agent, write_allowed: ["src/**"] })]),
  });

  const options = { env: { LOCAL_KEY: KEY, PATH: `${world.env.PATH}:${join(ROOT, "node_modules/.bin")}` } };
  if (asPlainUser && process.getuid() === 0) {
    // The checkout may lie where only root can go.
    cpSync(join(ROOT, "dist"), world.path("dist"), { recursive: true });
    const { stdout: vendor } = await world.sh(
      `echo ${ROOT}/node_modules/.pnpm/@openai+codex@*-linux-*/node_modules/@openai/codex/vendor`,
    );
    await world.sh(`chown -R ${NOBODY}:${NOBODY} . && { cp -al ${vendor} vendor || cp -a ${vendor} vendor; }`);
    const { stdout: codex } = await world.sh("dirname $(find $PWD/vendor -type f -name codex)");
    Object.assign(options, { uid: NOBODY, gid: NOBODY });
    options.env.PATH = `${world.path("dist/bin")}:${codex}:${world.env.PATH}`;
  }
  const sh = (line) => world.sh(line, options);

  const { exitCode, record, stdout, stderr } = await sh(
    "netprobe < jobs.ndjson | g5-gate | dispatch | grade | receipt | push-gate --push .",
  );
  assert.equal(exitCode, 0, stderr);
  assert.deepEqual(record.dispatch.files_changed, ["src/range.js"]);
  assert.deepEqual([record.dispatch.usage.requests, record.dispatch.usage.input_tokens], [2, 200]);
  assert.deepEqual([record.grade.evidence, record.grade.tests], ["fixed", { passed: 2, failed: 0, skipped: 0 }]);
  assert.equal(record.receipt.verified, true);
  assert.equal(model.requests[0].headers.authorization, `Bearer ${KEY}`);
  assert.ok(!(stdout + stderr).includes(KEY));
  assert.equal((await sh(`grep -rl ${KEY} state`)).stdout, "");

  const branch = await sh("git -C repo rev-parse sealane/fix sealane/fix^{tree} sealane/fix^");
  assert.deepEqual(branch.stdout.split("\n"), [record.push.commit, record.dispatch.tree, record.base]);
  assert.equal((await sh("git -C repo status --porcelain")).stdout, "");
  const doctor = await sh("doctor");
  assert.deepEqual([doctor.exitCode, doctor.record.ok, doctor.record.receipts], [0, true, 1]);
  return Number((await sh("id -u")).stdout);
}

test("the real Codex fixes a repository through the proxy, and its work becomes a verified branch", async (t) => {
  assert.equal(await codexFixesTheRepository(t, false), process.getuid());
});

test("the same holds for a plain user", async (t) => {
  assert.notEqual(await codexFixesTheRepository(t, true), 0);
});

test("sealane run gives the pipeline's results", async (t) => {
  const world = makeWorld(t);
  world.repo();
  const jobs = [
    world.job({ meta: { ticket: 7 } }),
    world.job({ id: "idle", agent: { backend: "command", command: "true" } }),
  ];
  world.write({ "jobs.ndjson": `${toLines(jobs)}not json\n` });
  const results = ({ exitCode, records }) => ({
    exitCode,
    records: records.map(({ id, ok, failure, meta, pinned, dispatch, grade, receipt, push }) => [
      [id, ok, failure, meta, pinned, dispatch?.patch, grade?.tests, receipt?.verified, push?.status],
    ]),
  });

  const piped = await world.sh(`cat jobs.ndjson | proxy-render | ${GRADED} | receipt | push-gate --push .`);
  const composed = await world.sh("cat jobs.ndjson | sealane run --state other --push .");
  assert.deepEqual(results(composed), results(piped));
  assert.deepEqual([piped.exitCode, ...piped.records.map(({ ok }) => ok)], [2, true, false, false]);
  assert.deepEqual(piped.record.meta, { ticket: 7 });
});

test("a dry run prints the resolved plan and writes nothing", async (t) => {
  const world = makeWorld(t);
  world.repo();
  world.write({ "jobs.ndjson": toLines([world.job({ prompt: "Fix it." })]) });
  const { exitCode, record } = await world.sh("sealane run jobs.ndjson --dry-run");
  assert.deepEqual(
    [exitCode, record.plan.base, record.plan.branch],
    [0, world.git("rev-parse", "HEAD"), "sealane/fix"],
  );
  assert.deepEqual(record.plan.proxy.routes, []);
  assert.deepEqual([existsSync(world.state), readdirSync(world.env.HOME)], [false, []]);
});
