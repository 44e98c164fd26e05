import assert from "node:assert/strict";
import { Readable } from "node:stream";
import test from "node:test";
import { LIMITS } from "@sealane/records";
import fc from "fast-check";
import { readEntries } from "../src/input/entries.ts";

async function read(...chunks) {
  const entries = [];
  for await (const entry of readEntries(Readable.from(chunks.map((chunk) => Buffer.from(chunk))))) entries.push(entry);
  return entries;
}

const JOBS = [
  { id: "a", prompt: "naïve ☃", agent: { env: ["X"] } },
  { id: "b", write_allowed: [] },
];
const [A, B] = JOBS.map((job) => JSON.stringify(job));
const pretty = (value) => JSON.stringify(value, null, 2);

for (const [form, text] of Object.entries({
  "plain lines": `${A}\n${B}\n`,
  "a BOM": `\uFEFF${A}\n${B}\n`,
  "two joined files with BOMs": `\uFEFF${A}\n\uFEFF${B}\n`,
  CRLF: `${A}\r\n${B}\r\n`,
  "blank lines": `\n${A}\n  \n\r\n${B}\n\n`,
  "no final newline": `${A}\n${B}`,
  "pretty-printed objects": JOBS.map(pretty).join("\n"),
  "a pretty-printed array": pretty(JOBS),
  "a pretty-printed array with a BOM and CRLF": `\uFEFF${pretty(JOBS).replaceAll("\n", "\r\n")}\r\n`,
  "an array with one object a line": `[\n${A},\n${B}\n]\n`,
  "an array of objects at the margin": `[${JOBS.map(pretty).join(",\n")}]`,
  "an array on one line": JSON.stringify(JOBS),
})) {
  test(`a file with ${form} gives the same jobs`, async () => {
    assert.deepEqual(
      (await read(text)).map(({ value, fault }) => value ?? fault),
      JOBS,
    );
  });
}

for (const [form, line, message] of [
  ["broken JSON", '{"id":', /is not JSON.*jq -c/],
  ["a stray brace", "{", /is not JSON/],
  ["a key twice", '{"write_allowed":["src/**"],"write_allowed":["**"]}', /has a key twice/],
  ["a number", "7", /is not a JSON object/],
  ["an empty array", "[]", /is not a JSON object/],
  ["bytes that are not UTF-8", Buffer.from('{"id":"caf\xe9"}', "latin1"), /not UTF-8/],
  ["deep nesting", `{"meta":${"[".repeat(100_000)}${"]".repeat(100_000)}}`, /nests deeper than 64/],
  ["too many bytes", Buffer.alloc(LIMITS.lineBytes + 1, "x"), /longer than 64 MiB/],
]) {
  test(`a line with ${form} is named, and the lines around it go on`, async () => {
    const [first, bad, last, ...rest] = await read(`${A}\n`, line, `\n${B}\n`);
    assert.deepEqual([first, last, rest], [{ line: 1, value: JOBS[0] }, { line: 3, value: JOBS[1] }, []]);
    assert.equal(bad.line, 2);
    assert.match(bad.fault, message);
  });
}

test("the message for broken JSON does not quote the line", async () => {
  const [{ fault }] = await read("sk-made-up-key\n");
  assert.doesNotMatch(fault, /made-up/);
});

test("a pretty-printed job with an unreadable line is not read without that line", async () => {
  const entries = await read(
    '{\n  "id": "a",\n',
    Buffer.from('  "write_allowed": ["\xe9"],\n', "latin1"),
    '  "repo": "."\n}\n',
  );
  assert.deepEqual(
    entries.map(({ value }) => value),
    [undefined, undefined],
  );
});

test("where the chunks of the input end makes no difference", async () => {
  const bytes = Buffer.from(`${A}\r\n\n${pretty(JOBS[1])}\nbad\n${A}`);
  const whole = await read(bytes);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
      const ends = [0, ...cuts.toSorted((a, b) => a - b), bytes.length];
      assert.deepEqual(await read(...ends.slice(1).map((end, index) => bytes.subarray(ends[index], end))), whole);
    }),
    { seed: 1 },
  );
});
