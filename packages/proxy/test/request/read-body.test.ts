import assert from "node:assert/strict";
import { PassThrough } from "node:stream";
import test from "node:test";
import { BodyReader } from "../../src/request/read-body.ts";

test("bodies that are open at once share one cap, and free their part when they end", async () => {
  const reader = new BodyReader();
  const large = Buffer.allocUnsafe(45 * 2 ** 20);
  const open = () => {
    const request = Object.assign(new PassThrough(), { headers: {} });
    const read = reader.read(request, async (body) => assert.equal(body.length, large.length));
    request.write(large);
    return { request, read };
  };
  const held = Array.from({ length: 5 }, open);
  await assert.rejects(open().read, { status: 429 });

  await Promise.all(
    held.map(({ request, read }) => (request.destroy(new Error("left")), assert.rejects(read, /left/))),
  );
  const { request, read } = open();
  request.end();
  await read;
});
