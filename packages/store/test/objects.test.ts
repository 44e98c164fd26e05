import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import test from "node:test";
import { makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { LIMITS } from "../../records/src/index.ts";

for (const [what, damage] of Object.entries({
  "other content": (path) => writeFileSync(path, "other"),
  "a link": (path, outside) => symlinkSync(outside, path),
  "a folder": (path) => mkdirSync(`${path}/inner`, { recursive: true }),
  "a pipe": (path) => execFileSync("mkfifo", [path]),
})) {
  test(`storing an object again replaces ${what} in its place`, (t) => {
    const world = makeEvidenceWorld(t);
    const { objects } = world.open().create();
    const digest = objects.put("content");
    world.write({ outside: "untouched" });
    rmSync(objects.pathOf(digest));
    damage(objects.pathOf(digest), world.path("outside"));
    assert.equal(objects.has(digest), false);

    objects.put("content");
    assert.equal(objects.get(digest).toString(), "content");
    assert.ok(lstatSync(objects.pathOf(digest)).isFile());
    assert.equal(readFileSync(world.path("outside"), "utf8"), "untouched");
  });
}

test("an object past the reader's cap is not written", (t) => {
  const { objects } = makeEvidenceWorld(t).open().create();
  assert.throws(() => objects.put(Buffer.alloc(LIMITS.objectBytes + 1)), { code: "object_too_large" });
  assert.deepEqual(readdirSync(objects.folder), []);
});

test("a name that is not a digest opens nothing", (t) => {
  const world = makeEvidenceWorld(t);
  world.write({ secret: "outside" });
  assert.throws(() => world.open().create().objects.get("sha256:../../secret"), { code: "object_missing" });
});

test("sandboxes are told to hide the state, the key, the anchors and a key file named by variable", (t) => {
  const world = makeEvidenceWorld(t);
  const state = world.open();
  process.env.SEALANE_SIGNING_KEY_FILE = world.path("ci.pem");
  const hidden = ["state", "home/.config/sealane", "home/.local/state/sealane", "ci.pem"];
  assert.deepEqual(
    state.privatePaths,
    hidden.map((path) => world.path(path)),
  );
});
