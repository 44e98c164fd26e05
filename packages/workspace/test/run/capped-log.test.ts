import assert from "node:assert/strict";
import test from "node:test";
import fc from "fast-check";
import { CappedLog } from "../../src/run/capped-log.ts";

test("a log is whole within its cap, and keeps its start and end past it, however it is cut into chunks", () => {
  const cap = 164;
  const half = 50;
  const property = fc.property(fc.array(fc.uint8Array({ maxLength: 200, size: "max" }), { maxLength: 8 }), (chunks) => {
    const log = new CappedLog(cap);
    for (const chunk of chunks) log.add(Buffer.from(chunk));
    const all = Buffer.concat(chunks);
    const mark = Buffer.from(`\n[sealane: ${all.length - 2 * half} bytes left out]\n`);
    const expected = all.length <= 2 * half ? all : Buffer.concat([all.subarray(0, half), mark, all.subarray(-half)]);
    assert.deepEqual(log.content, expected);
    assert.ok(log.content.length <= cap);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
