import assert from "node:assert/strict";
import { lstatSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import test from "node:test";
import { Header } from "tar";
import { makeWorld } from "../../../../tests/support/world.ts";
import { TooLarge, unpack } from "../../src/docker/archives.ts";

function archiveOf(entries) {
  const blocks = entries.flatMap(({ content = "", ...fields }) => {
    const header = new Header({ type: "File", mode: 0o644, size: content.length, ...fields });
    header.encode();
    const body = Buffer.alloc(Math.ceil(content.length / 512) * 512);
    body.write(content);
    return [header.block, body];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

function unpacker(t) {
  const world = makeWorld(t);
  world.write({ "outside/secret": "the host's" });
  mkdirSync(world.path("root"));
  return { world, into: (archive, bytes = 1e6) => unpack(Readable.from([archive]), world.path("root"), { bytes }) };
}

test("nothing is written or read through a link, and no special file or mode arrives", async (t) => {
  const { world, into } = unpacker(t);
  await into(
    archiveOf([
      { path: "w/link", type: "SymbolicLink", linkpath: world.path("outside") },
      { path: "w/stolen", type: "Link", linkpath: "w/link/secret" },
      { path: "w/link/secret", content: "overwritten" },
      { path: "w/device", type: "CharacterDevice" },
      { path: "w/setuid", mode: 0o4755 },
    ]),
  );
  assert.equal(readFileSync(world.path("outside/secret"), "utf8"), "the host's");
  assert.deepEqual(readdirSync(world.path("root")), ["link", "setuid"]);
  assert.equal(lstatSync(world.path("root/setuid")).mode & 0o7000, 0);
});

test("a path that leads out is refused", async (t) => {
  const { world, into } = unpacker(t);
  const entries = [
    { path: "w/../outside/new" },
    { path: world.path("outside/new") },
    { path: "w/stolen", type: "Link", linkpath: "w/../outside/secret" },
  ];
  for (const entry of entries) await assert.rejects(into(archiveOf([entry])), /it sent the path/);
  assert.deepEqual([readdirSync(world.path("outside")), readdirSync(world.path("root"))], [["secret"], []]);
});

test("too many bytes or entries are refused before they are written", async (t) => {
  const { world, into } = unpacker(t);
  await assert.rejects(into(archiveOf([{ path: "w/large", content: "x".repeat(20_000) }]), 10_000), TooLarge);
  await assert.rejects(into(archiveOf(["a", "b", "c", "d"].map((name) => ({ path: `w/${name}` }))), 10_000), TooLarge);
  assert.deepEqual(readdirSync(world.path("root")), ["a", "b"]);
});

test("an archive that was cut short is an error, not a smaller workspace", async (t) => {
  const archive = archiveOf([{ path: "w/a", content: "x".repeat(2000) }, { path: "w/b" }]);
  for (const length of [1024, 512 + 2048]) await assert.rejects(unpacker(t).into(archive.subarray(0, length)));
});
