import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { digestOf } from "../../../packages/records/src/index.ts";
import { boundObjects } from "../../../packages/store/src/index.ts";
import { codesOf, makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { toLines } from "../../../tests/support/world.ts";

const idsOf = (count, prefix = "job") => Array.from({ length: count }, (_, index) => `${prefix}-${index}`);

test("objects and the intent are flushed before the line, and the line before the anchor moves and the record is printed", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  const input = world.records(world.graded());
  await world.sh("strace -f -y -o trace -e trace=fsync,fdatasync,pwrite64,write,/^rename receipt > out", { input });
  const calls = readFileSync(world.path("trace"), "utf8").split("\n");
  const at = (pattern) => {
    const index = calls.findIndex((call) => pattern.test(call));
    assert.notEqual(index, -1, String(pattern));
    return index;
  };
  const line = at(/pwrite64\(\d+<.*ledger\.ndjson>/);
  const names = [
    ...boundObjects(world.entries()[1]).map((digest) => digest.slice(7)),
    "/objects",
    "\\.json\\.next",
    "/anchors",
  ];
  for (const name of names) at(new RegExp(`fsync\\(\\d+<.*${name}>`));
  assert.ok(calls.findLastIndex((call) => /\bfsync\b/.test(call)) < line);
  const flushed = calls.findLastIndex((call) => /\bfdatasync\b/.test(call));
  const order = [line, flushed, at(/rename.*\.json\.next/), at(/write\(1</)];
  assert.deepEqual(
    order,
    order.toSorted((a, b) => a - b),
  );
});

test("eight writers on a new state make one key and one chain, and doctor is clean while they write", async (t) => {
  const world = makeEvidenceWorld(t);
  for (const writer of idsOf(8, "writer")) {
    world.write({ [`${writer}.in`]: toLines(world.records(...idsOf(15, writer).map((id) => world.graded({ id })))) });
  }
  const writing = world.sh("for each in *.in; do receipt -j 2 < $each > $each.out & done; wait; cat *.out");
  const seen = new Set();
  for (let result; !result; result = await Promise.race([writing, sleep(20)])) {
    if (world.lines().length > 1) for (const code of await world.findings()) seen.add(code);
  }
  const { records } = await writing;
  const printed = records.map(({ receipt }) => receipt).toSorted((a, b) => a.seq - b.seq);
  assert.deepEqual(
    printed.map(({ hash }) => hash),
    world.lines().map(digestOf),
  );
  assert.deepEqual([printed.length, [...seen], await world.findings()], [120, [], []]);
});

test("a disk that fills at any point loses no printed receipt, and the next run recovers", async (t) => {
  const world = makeEvidenceWorld(t);
  const input = toLines(world.records(...idsOf(8).map((id) => world.graded({ id }))));
  world.idle();
  world.write({
    input,
    "fill.sh": `mv state made; mkdir state; mount -t tmpfs -o size=1m none state
      for pages in 0 1 2 3 9; do
        rm -rf state/* home/.local; cp -r made/. state
        head -c 1M /dev/zero > state/filler 2> /dev/null; truncate -s -$((pages * 4))K state/filler
        receipt -q < input > full.$pages; echo $? >> exits
        rm state/filler
        doctor -q > between.$pages
        receipt < input > /dev/null && doctor > after.$pages; cp state/ledger.ndjson ledger.$pages
      done`,
  });
  const { stderr } = await world.sh("unshare -rm bash fill.sh");
  assert.deepEqual(new Set(readFileSync(world.path("exits"), "utf8").trim().split("\n")), new Set(["3"]), stderr);
  let printed = 0;
  for (const pages of [0, 1, 2, 3, 9]) {
    const read = (name) =>
      readFileSync(world.path(`${name}.${pages}`), "utf8")
        .split("\n")
        .slice(0, -1);
    const [full, between, after] = ["full", "between", "after"].map((name) =>
      read(name).map((line) => JSON.parse(line)),
    );
    for (const { ok, failure, receipt } of full) {
      if (ok) assert.equal(receipt.hash, digestOf(read("ledger")[receipt.seq - 1]));
      else assert.equal(failure.code, "storage_failed");
      printed += Number(ok);
    }
    assert.deepEqual(
      codesOf({ records: between }).filter((code) => code !== "nothing_recorded"),
      [],
    );
    assert.deepEqual([full.length, after[0].ok], [8, true]);
  }
  assert.ok(printed > 0);
});

for (const folder of ["state", "home"]) {
  test(`with a read-only ${folder} receipt fails cleanly, doctor still works, and nothing is left to mend`, async (t) => {
    const world = makeEvidenceWorld(t);
    await world.append();
    const input = world.records(world.graded());
    const readOnly = (line) =>
      `unshare -rm sh -c 'mount --bind ${folder} ${folder} && mount -o remount,bind,ro ${folder} && ${line}'`;
    const refused = await world.sh(readOnly("receipt"), { input });
    assert.deepEqual([refused.exitCode, world.lines().length], [3, 1]);
    assert.match(refused.stderr, /storage_failed/);
    assert.equal((await world.sh(readOnly("doctor"))).exitCode, 0);
    assert.equal((await world.sh("receipt && doctor", { input })).exitCode, 0);
  });
}

test("a job is verified, exported and imported where hard links cannot be made", async (t) => {
  const world = makeEvidenceWorld(t).withRepo();
  const withoutLinks = (line) =>
    `strace -f --seccomp-bpf -o /dev/null -e trace=/^link -e inject=/^link:error=EPERM sh -c '${line}'`;
  assert.equal((await world.sh(withoutLinks("ln repo/package.json link"))).exitCode, 1);
  const line = "sealane run && receipt export -o e.tar && receipt import --state merged e.tar && doctor --state merged";
  const { exitCode, stderr } = await world.sh(withoutLinks(line), { input: [world.job()] });
  assert.equal(exitCode, 0, stderr);
});
