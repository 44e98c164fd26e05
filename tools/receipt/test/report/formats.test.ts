import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import MarkdownIt from "markdown-it";
import { toLines } from "../../../../tests/support/world.ts";
import * as junit from "../../src/report/formats/junit.ts";
import * as markdown from "../../src/report/formats/markdown.ts";
import * as sweBench from "../../src/report/formats/swe-bench.ts";
import * as table from "../../src/report/formats/table.ts";
import { cellsOf, failing, makeReportWorld, metered } from "./support.ts";

const xpath = (xml, path) =>
  execFileSync("xmllint", ["--xpath", path, "-"], { input: xml, encoding: "utf8" }).trimEnd();
const tokensOf = (text) =>
  new MarkdownIt({ html: true, linkify: true }).parse(text, {}).flatMap((token) => [token, ...(token.children ?? [])]);

test("totals tell unmeasured from zero and from no model, and count a shared run once", async (t) => {
  const world = makeReportWorld(t);
  const paid = world.chain("paid", { model: "a", dispatch: metered(1000, 10) });
  const reuse = { ...metered(1000, 10), reused: true, reused_from: paid.blocks.dispatch.digest };
  await world.record(
    paid,
    world.chain("paid", { model: "a", dispatch: reuse, fields: { repo: world.path("clone") } }),
    world.chain("own", { model: "a", dispatch: metered(1000, 10), grade: failing("tests_failed") }),
    world.chain("partly", { model: "b", dispatch: metered(7, 3, { unmetered_requests: 1 }) }),
    world.chain("silent", { model: "c", dispatch: metered(null, null, { unmetered_requests: 2 }) }),
    world.chain("quiet", { model: "d", dispatch: metered(null, null, { requests: 0 }) }),
    world.chain("tunnel", { backend: "devin", dispatch: { traffic: "not_metered", usage: null } }),
    world.chain("given", { backend: "patch", dispatch: { traffic: "none", usage: null } }),
    world.chain("default", { backend: "claude", dispatch: { ...metered(5, 5), traffic: "partly_metered" } }),
  );
  assert.deepEqual(cellsOf(table.render(await world.gather()).split("\n\n")[1]), [
    ["BACK END", "MODEL", "JOBS", "VERIFIED", "REUSED", "REQUESTS", "TOKENS IN", "TOKENS OUT", "TIME"],
    ["codex", "a", "3", "2", "1", "4", "2,000", "20", "15.0 s"],
    ["codex", "b", "1", "1", "0", "2", "≥ 7", "≥ 3", "5.0 s"],
    ["codex", "c", "1", "1", "0", "2", "unmeasured", "unmeasured", "5.0 s"],
    ["codex", "d", "1", "1", "0", "0", "0", "0", "5.0 s"],
    ["devin", "-", "1", "1", "0", "unmeasured", "unmeasured", "unmeasured", "5.0 s"],
    ["patch", "-", "1", "1", "0", "-", "-", "-", "5.0 s"],
    ["claude", "seen", "1", "1", "0", "≥ 2", "≥ 5", "≥ 5", "5.0 s"],
    ["all", "9", "8", "1", "≥ 10", "≥ 2,012", "≥ 28", "45.0 s"],
  ]);
});

test("an agent's text stays text in the table, in Markdown and in JUnit", async (t) => {
  const world = makeReportWorld(t);
  await world.record(world.hostile());
  const report = await world.gather();
  const [plain, summary, xml] = [table, markdown, junit].map(({ render }) => render(report));

  for (const text of [plain, summary, xml]) {
    assert.match(text, /planted/);
    assert.doesNotMatch(text, /[\u0000\u001B\u202E]/);
  }
  for (const text of [plain, summary]) assert.doesNotMatch(text, /^\s*::|@someone/m);

  const tokens = tokensOf(summary);
  const count = (pattern) => tokens.filter(({ type }) => pattern.test(type)).length;
  assert.deepEqual([/html|link|image|strong/, /fence/, /heading_open/].map(count), [0, 1, 3]);
  assert.equal(tokens.findLast(({ type }) => type === "code_inline").content.endsWith("[2J"), true);
  assert.equal(tokens.filter(({ type, content }) => type === "text" && content === "5.0 s").length, 2);

  assert.equal(xpath(xml, "count(//*)"), "4");
  assert.match(xpath(xml, "string(//failure)"), /^<\/pre><\/code>.*<script>[^]*\]\]><testcase name='planted'\/>&amp;/);
});

test("JUnit has a case a job, and SWE-bench's report sorts each as the official harness does", async (t) => {
  const world = makeReportWorld(t).withRepo();
  const chains = [
    world.chain("b__b-2"),
    world.chain("a__a-1"),
    world.chain("wrong", { grade: { ...failing("tests_failed"), failures: [{ id: "adds", message: "1 is not 2" }] } }),
    world.chain("empty", { dispatch: failing("empty_patch") }),
    world.chain("rejected", { dispatch: failing("patch_rejected") }),
    world.chain("slow", { grade: failing("timeout") }),
    world.chain("down", { probe: failing("sandbox_unavailable", "error") }),
  ];
  await world.record(...chains);
  const ids = [...chains.map(({ pinned }) => pinned.job.id), "unrun"];
  world.write({ jobs: toLines(ids.map((id) => world.job({ id, repo: world.path("repo") }))) });
  const report = await world.gather({ jobs: world.path("jobs") });

  const xml = junit.render(report);
  const counted = "concat(count(//testcase), count(//failure), count(//error))";
  assert.equal(xpath(xml, counted), "842");
  assert.equal(xpath(xml, "concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"), "842");
  assert.match(xpath(xml, "string(//testcase[@name='wrong']/failure[@type='tests_failed'])"), /adds: 1 is not 2/);

  assert.deepEqual(JSON.parse(sweBench.render(report)), {
    total_instances: 8,
    submitted_instances: 7,
    completed_instances: 3,
    resolved_instances: 2,
    unresolved_instances: 1,
    empty_patch_instances: 1,
    error_instances: 3,
    completed_ids: ["a__a-1", "b__b-2", "wrong"],
    incomplete_ids: ["unrun"],
    empty_patch_ids: ["empty"],
    submitted_ids: ["a__a-1", "b__b-2", "down", "empty", "rejected", "slow", "wrong"],
    resolved_ids: ["a__a-1", "b__b-2"],
    unresolved_ids: ["wrong"],
    error_ids: ["down", "rejected", "slow"],
    schema_version: 2,
  });
});

test("SWE-bench's report refuses an id that two repositories share", async (t) => {
  const world = makeReportWorld(t);
  await world.record(world.chain("twin"), world.chain("twin", { fields: { repo: world.path("clone") } }));
  const report = await world.gather();
  assert.throws(() => sweBench.render(report), /receipt for twin.*--jobs/);
});

test("Markdown stays under GitHub's limit for a step summary, and says what it leaves out", async (t) => {
  const world = makeReportWorld(t);
  await world.record(world.chain("long", { grade: { ...failing("tests_failed"), message: "語".repeat(4000) } }));
  const report = await world.gather();
  const summary = markdown.render({ ...report, jobs: Array.from({ length: 20_000 }, () => report.jobs[0]) });
  assert.ok(Buffer.byteLength(summary) < 1024 * 1024);
  assert.match(summary, /0 of 20,000 jobs verified/);
  assert.equal(summary.match(/^[\d,]+ more are left out\.$/gm).length, 2);
});
