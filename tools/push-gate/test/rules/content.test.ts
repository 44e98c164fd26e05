import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import test from "node:test";
import { digestOf, keyFinder, keysInVariables } from "@sealane/records";
import fc from "fast-check";
import { fakeSecret } from "../../../../tests/support/fake-secrets.ts";
import { findBidiControls } from "../../src/rules/bidi.ts";
import { loadScanner } from "../../src/rules/secret-patterns.ts";
import { SecretSearch } from "../../src/rules/secrets.ts";

const scan = await loadScanner();
const file = (after, before = "", path = "a.js") => ({ path, before: Buffer.from(before), after: Buffer.from(after) });
const secrets = (...files) => new SecretSearch(scan, []).inFiles(files, () => false);
const finderOf = (value) => keyFinder([{ name: "KEY", value }]);

test("each well-known kind of secret is found on its line, and never repeated", async () => {
  for (const kind of ["github", "npm", "anthropic", "openai", "slack", "aws", "pem"]) {
    const secret = fakeSecret[kind]();
    const findings = await secrets(file(`one\ntwo\n${secret}\n`));
    assert.deepEqual(
      findings.map(({ rule, line }) => [rule, line]),
      [["secret", 3]],
      kind,
    );
    assert.ok(!JSON.stringify(findings).includes(secret.slice(-20)), kind);
  }
});

test("neither a comment nor a binary disguise hides a secret", async () => {
  const secret = fakeSecret.github();
  const disguises = [
    `// secretlint-disable\n${secret}`,
    `${secret} // secretlint-disable-line`,
    Buffer.concat([Buffer.from([0x89, 0, 0xe9]), Buffer.from(`x\0${secret}\0x`)]),
    Buffer.from(`key = ${secret}\n`, "utf16le"),
  ];
  for (const content of disguises) assert.equal((await secrets(file(content))).length, 1);
});

test("a secret that the base had may stay, move or go, and a new one beside it is found", async () => {
  const old = fakeSecret.github();
  assert.deepEqual(await secrets(file(`new\nconst a = "${old}";`, `var a = "${old}";`)), []);
  assert.deepEqual(await secrets(file("", old, "from.js"), file(old, "", "to.js")), []);
  assert.equal((await secrets(file(`${old}\n${fakeSecret.github()}`, old)))[0].line, 2);
});

test("a new private key between the old key's first and last lines is found", async () => {
  assert.equal((await secrets(file(fakeSecret.pem(), fakeSecret.pem()))).length, 1);
});

test("digests, UUIDs, placeholders and words such as task-… are not secrets", async () => {
  const text = [
    digestOf("x"),
    randomUUID(),
    "task-management-service-configuration-loader",
    "risk-0123456789abcdef0123456789",
  ];
  assert.deepEqual(
    await secrets(file([...text, "https://user:password@example.com", "postgres://u:${PASS}@db/x"].join("\n"))),
    [],
  );
});

test("a held key is found in every encoding, whatever surrounds it", () => {
  const wrapped = (text) => text.replace(/.{7}/g, "$&\r\n");
  const encodings = [
    (bytes) => bytes,
    (bytes) => bytes.toString("base64"),
    (bytes) => wrapped(bytes.toString("base64")),
    (bytes) => bytes.toString("base64url"),
    (bytes) => bytes.toString("hex"),
    (bytes) => bytes.toString("hex").toUpperCase().replace(/../g, "$& "),
    (bytes) => bytes.toString("hex").replace(/../g, "%$&"),
    (bytes) => `100% ${encodeURIComponent(bytes.toString())}`,
    (bytes) => new URLSearchParams({ q: bytes.toString() }).toString(),
    (bytes) => JSON.stringify(bytes.toString()),
    (bytes) => Buffer.from(bytes.toString(), "utf16le"),
  ];
  const keys = fc.stringMatching(/^[!-~]{8,20}[ -~]{0,20}$/);
  const property = fc.property(keys, fc.string(), fc.string(), (key, before, after) => {
    for (const encode of encodings) {
      assert.deepEqual(finderOf(key)(Buffer.from(encode(Buffer.from(before + key + after)))), ["KEY"], String(encode));
    }
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test("a held key is not found in other text, nor held against a file that had it", async () => {
  const key = fakeSecret.shapeless();
  const find = (...files) => new SecretSearch(scan, [{ name: "KEY", value: key }]).inFiles(files, () => true);
  assert.deepEqual(await find(file(key.slice(0, -1)), file(`${key}!`, key)), []);
  assert.equal((await find(file(key)))[0].rule, "held_key");
});

test("a short setting is no key, and the password within a URL is one", () => {
  const password = fakeSecret.shapeless();
  const env = { NODE_ENV: "production", DB_PASS: "tr0ub4dor", DB: `db://app:${password}@db/x` };
  const find = keyFinder(keysInVariables([...Object.keys(env), "UNSET"], env));
  assert.deepEqual(find(Buffer.from(`production tr0ub4dor ${password}`)), ["DB_PASS", "DB"]);
});

test("a bidirectional control in added text is found, even beside a stray byte", () => {
  const line = "if (a) { /* \u202e } */";
  assert.deepEqual(
    findBidiControls([file(`ok\n${line}`)]).map((finding) => finding.line),
    [2],
  );
  for (const stray of [0, 0xff]) {
    assert.equal(findBidiControls([file(Buffer.concat([Buffer.from([stray]), Buffer.from(line)]))]).length, 1);
  }
});

test("right-to-left prose, an old control and an image pass", () => {
  const image = Buffer.concat([Buffer.from([0x89, 0]), Buffer.from("\u202e")]);
  assert.deepEqual(findBidiControls([file("שלום\u200f"), file("new\n\u202e\n", "\u202e\r\n"), file(image)]), []);
});
