import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { join } from "node:path";
import test from "node:test";
import fc from "fast-check";
import { makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { digestOf, LIMITS } from "../../records/src/index.ts";
import { auditChain, ENTRY_BYTES, findSigningKey, Ledger, trustedKeys } from "../src/index.ts";
import { signJson } from "../src/signing/signed-json.ts";

function strangersKey() {
  const { privateKey, publicKey } = generateKeyPairSync("ed25519");
  return { secret: privateKey, public: publicKey.export({ format: "der", type: "spki" }).toString("base64") };
}

/** Numbers and chains entries anew, and signs them if there is a key. */
function rechain(entries, key) {
  let prev = null;
  return entries.map(({ sig, key: signer, ...entry }, index) => {
    const linked = { ...entry, seq: index + 1, prev };
    const line = key ? signJson(linked, key) : JSON.stringify({ ...linked, key: signer, sig });
    prev = digestOf(line);
    return line;
  });
}

const edit = (world, change) => world.writeLines(change(world.lines()));
const rename = (line) => line.replace('"id":"job-', '"id":"bob-');
const anchorOf = (world) => new Ledger(world.open()).place.file;
const patchPath = (world) => world.open().objects.pathOf(world.entries()[1].patch);
const replace = (path, make) => (rmSync(path, { recursive: true }), make(path));
const makePipe = (path) => execFileSync("mkfifo", [path]);
const moveBehindLink = (path, to) => (renameSync(path, to), symlinkSync(to, path));

const TAMPERING = [
  ["an edited line", "ledger_line_edited", (w) => edit(w, (lines) => lines.with(1, rename(lines[1])))],
  ["an edited last line", "ledger_line_edited", (w) => edit(w, (lines) => lines.with(3, rename(lines[3])))],
  ["a blank line", "ledger_line_edited", (w) => edit(w, (lines) => lines.toSpliced(2, 0, ""))],
  [
    "a line past the size cap",
    "ledger_line_edited",
    (w) => edit(w, (lines) => lines.with(1, "x".repeat(2 * ENTRY_BYTES))),
  ],
  ["a removed line", "ledger_line_removed", (w) => edit(w, (lines) => lines.toSpliced(1, 1))],
  ["a removed first line", "ledger_line_removed", (w) => edit(w, (lines) => lines.slice(1))],
  ["a pair of swapped lines", "ledger_line_reordered", (w) => edit(w, ([a, b, c, d]) => [a, c, b, d])],
  ["a repeated line", "ledger_line_reordered", (w) => edit(w, ([a, b, c, d]) => [a, b, b, c, d])],
  ["an appended copy of a line", "ledger_line_appended", (w) => edit(w, (lines) => [...lines, lines[0]])],
  [
    "an appended, well-chained forgery",
    "ledger_line_appended",
    (w) => w.writeLines(rechain([...w.entries(), w.entries()[0]])),
  ],
  [
    "an appended half line that no writer announced",
    "ledger_line_appended",
    (w) => appendFileSync(w.ledgerPath, w.lines()[3].slice(0, 50)),
  ],
  ["a ledger cut between lines", "ledger_truncated", (w) => edit(w, (lines) => lines.slice(0, 3))],
  [
    "a ledger cut within a line",
    "ledger_truncated",
    (w) => truncateSync(w.ledgerPath, readFileSync(w.ledgerPath).length - 1),
  ],
  ["an emptied ledger", "ledger_emptied", (w) => truncateSync(w.ledgerPath)],
  ["a deleted ledger", "ledger_missing", (w) => rmSync(w.ledgerPath)],
  ["a re-chained ledger", "ledger_rewritten", (w) => w.writeLines(rechain(w.entries().toReversed()))],
  ["a shorter re-chained ledger", "ledger_rewritten", (w) => w.writeLines(rechain(w.entries().slice(1)))],
  [
    "a ledger rewritten under another key",
    "ledger_rewritten",
    (w) => w.writeLines(rechain(w.entries(), strangersKey())),
  ],
  [
    "a ledger rewritten under the right key",
    "ledger_rewritten",
    (w) => w.writeLines(rechain(w.entries().toReversed(), findSigningKey())),
  ],
  ["a deleted state folder", "state_missing", (w) => rmSync(w.state, { recursive: true })],
  ["a ledger replaced by a link", "state_unreadable", (w) => moveBehindLink(w.ledgerPath, w.path("elsewhere"))],
  ["a ledger replaced by a pipe", "state_unreadable", (w) => replace(w.ledgerPath, makePipe)],
  ["a deleted anchor", "anchor_missing", (w) => rmSync(anchorOf(w))],
  [
    "an edited anchor",
    "anchor_invalid",
    (w) => writeFileSync(anchorOf(w), readFileSync(anchorOf(w), "utf8").replace('"length":4', '"length":3')),
  ],
  [
    "an anchor signed by another key",
    "key_untrusted",
    (w) => {
      const { sig: _sig, key: _key, ...anchor } = JSON.parse(readFileSync(anchorOf(w), "utf8"));
      writeFileSync(anchorOf(w), `${signJson(anchor, strangersKey())}\n`);
    },
  ],
  ["an edited object", "object_corrupt", (w) => appendFileSync(patchPath(w), "+evil\n")],
  ["a missing object", "object_missing", (w) => rmSync(patchPath(w))],
  [
    "an object replaced by a link to its own content",
    "object_not_file",
    (w) => moveBehindLink(patchPath(w), w.path("elsewhere")),
  ],
  ["an object replaced by a folder", "object_not_file", (w) => replace(patchPath(w), mkdirSync)],
  ["an object replaced by a pipe", "object_not_file", (w) => replace(patchPath(w), makePipe)],
  ["an object grown past the cap", "object_too_large", (w) => truncateSync(patchPath(w), LIMITS.objectBytes + 1)],
  [
    "an objects folder replaced by a link",
    "state_unreadable",
    (w) => moveBehindLink(join(w.state, "objects"), w.path("elsewhere")),
  ],
];

for (const [what, code, tamper] of TAMPERING) {
  test(`${what} is found as ${code}`, async (t) => {
    const world = makeEvidenceWorld(t);
    await world.appendMany(4);
    assert.deepEqual(await world.findings(), []);
    tamper(world);
    assert.deepEqual(await world.findings(), [code]);
  });
}

test("a restored backup is found as ledger_restored", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.appendMany(2);
  const restore = world.backUp("state");
  await world.append();
  restore();
  assert.deepEqual(await world.findings(), ["ledger_restored"]);
});

test("a state swapped for a link to another anchored state is found", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  await new Ledger(world.open(world.path("other")).create()).append({ kind: "prune", before: 0 });
  replace(world.state, (path) => symlinkSync(world.path("other"), path));
  assert.deepEqual(await world.findings(world.path("other")), []);
  assert.deepEqual(await world.findings(), ["ledger_rewritten"]);
});

test("a state reached through a link has the same anchor", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  symlinkSync(world.state, world.path("alias"));
  assert.deepEqual(await world.findings(world.path("alias")), []);
});

test("a state that never existed is not ok", async (t) => {
  assert.deepEqual(await makeEvidenceWorld(t).findings(), ["nothing_recorded"]);
});

test("a signed line of a later format is named as such", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  world.writeLines(rechain([{ ...world.entries()[0], v: 2 }], findSigningKey()));
  assert.deepEqual(await world.findings(), ["ledger_version_unknown"]);
});

test("a signed claim of a pass that its blocks do not bear out is found", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append(world.graded({}, { gate: null }));
  assert.deepEqual(await world.findings(), ["receipt_invalid"]);
});

/** Changes each byte of a file in turn, by a seeded mask. */
function* eachCorruption(path, positions) {
  const [original, fd] = [readFileSync(path), openSync(path, "r+")];
  const masks = fc.sample(fc.integer({ min: 1, max: 255 }), { seed: 5, numRuns: original.length });
  for (const at of positions?.(masks) ?? original.keys()) {
    writeSync(fd, Buffer.of(original[at] ^ masks[at]), 0, 1, at);
    yield at;
    writeSync(fd, original, at, 1, at);
  }
  closeSync(fd);
}

test("every byte of a ledger matters, against its anchor and against its key alone", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  await new Ledger(world.open()).append({ kind: "prune", before: 0 });
  const [state, keys, firstLength] = [world.open(), trustedKeys(), world.lines()[0].length];
  for (const at of eachCorruption(world.ledgerPath)) {
    const [finding] = auditChain(state, { keys }).findings;
    assert.match(finding?.code ?? "none", /^ledger_line_edited$/, `byte ${at}`);
    assert.equal(finding.seq, at <= firstLength ? 1 : 2, `byte ${at}`);
  }
  rmSync(anchorOf(world));
  for (const at of eachCorruption(world.ledgerPath)) {
    assert.notDeepEqual(auditChain(state, { keys, areKeysNamed: true }).findings, [], `byte ${at}`);
  }
  assert.deepEqual(auditChain(state, { keys, areKeysNamed: true }).findings, []);
});

test("every object matters", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append(world.graded({ prompt: "Fix it.", verify: { command: "true", test_patch: "hidden" } }));
  const { folder } = world.open().objects;
  assert.equal(readdirSync(folder).length, 11);
  for (const name of readdirSync(folder)) {
    for (const at of eachCorruption(join(folder, name), (masks) => [0, masks[0] % masks.length, masks.length - 1])) {
      assert.deepEqual(await world.findings(), ["object_corrupt"], `byte ${at} of ${name}`);
    }
  }
  assert.deepEqual(await world.findings(), []);
});

test("limit: whoever holds the signing key and the anchor can rewrite history, but not past a head kept elsewhere", async (t) => {
  const world = makeEvidenceWorld(t);
  const [{ blocks }] = await world.appendMany(2);
  rmSync(world.ledgerPath);
  assert.deepEqual(await world.findings(), ["ledger_missing"]);
  rmSync(anchorOf(world));
  await world.appendMany(2);
  assert.deepEqual(await world.findings(), []);
  const { findings } = auditChain(world.open(), { keys: trustedKeys(), ancestor: blocks.receipt.hash });
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["chain_ancestor_missing"],
  );
});

test("limit: a state restored together with its anchor passes, but not against a head kept elsewhere", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  const restore = world.backUp("state", "home");
  const { blocks } = await world.append();
  restore();
  assert.deepEqual(await world.findings(), []);
  const { findings } = auditChain(world.open(), { keys: trustedKeys(), head: blocks.receipt.hash });
  assert.deepEqual(
    findings.map(({ code }) => code),
    ["chain_head_mismatch"],
  );
});

test("a large ledger is read again for each pass, and a change between passes is found", async (t) => {
  const world = makeEvidenceWorld(t);
  await world.append();
  const long = { kind: "push", id: "a", receipt: digestOf(""), commit: "", branch: "", remote: "x".repeat(250_000) };
  await new Ledger(world.open()).write((writer) => writer.append(Array.from({ length: 17 }, () => long)));
  const ledger = auditChain(world.open(), { keys: trustedKeys() });
  assert.deepEqual([ledger.findings, [...ledger.entries()].length], [[], 18]);
  edit(world, (lines) => lines.with(0, rename(lines[0])));
  assert.throws(() => [...ledger.entries()], { code: "ledger_line_edited" });
});
