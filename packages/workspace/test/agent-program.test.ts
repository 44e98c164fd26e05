import assert from "node:assert/strict";
import { chmodSync, createReadStream, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import test from "node:test";
import { makeWorld, ROOT } from "../../../tests/support/world.ts";
import { findAgentProgram } from "../src/agent-program.ts";

const CLAUDE = "lib/node_modules/@anthropic-ai/claude-code";
const PLATFORM = `@anthropic-ai/claude-code-linux-${process.arch}`;

/** Lays out programs and, for a value `{to}`, links to them. Returns the folder for PATH. */
function layOut(world, entries) {
  for (const [path, entry] of Object.entries(entries)) {
    mkdirSync(dirname(world.path(path)), { recursive: true });
    if (typeof entry === "string") {
      world.write({ [path]: entry });
      chmodSync(world.path(path), 0o755);
    } else symlinkSync(world.path(entry.to), world.path(path));
  }
  return world.path("bin");
}

test("the real CLIs are found behind pnpm's shims, though their install scripts never ran", async () => {
  for (const name of ["codex", "claude", "opencode"]) {
    const { executable, programs } = findAgentProgram(name, join(ROOT, "node_modules/.bin"));
    assert.equal(await text(createReadStream(executable, { start: 1, end: 3 })), "ELF");
    assert.deepEqual(programs, [name === "codex" ? dirname(dirname(executable)) : executable]);
  }
});

test("npm's global link leads to the platform package, nested or beside it", (t) => {
  for (const binary of [`${CLAUDE}/node_modules/${PLATFORM}/claude`, `lib/node_modules/${PLATFORM}/claude`]) {
    const world = makeWorld(t);
    const stub = `${CLAUDE}/bin/claude.exe`;
    const bin = layOut(world, { [stub]: "exit 126", [binary]: "binary", "bin/claude": { to: stub } });
    assert.equal(findAgentProgram("claude", bin).executable, world.path(binary));
  }
});

test("a launcher without its binary is an error that says so", (t) => {
  const stub = `${CLAUDE}/bin/claude.exe`;
  const bin = layOut(makeWorld(t), { [stub]: "exit 126", "bin/claude": { to: stub } });
  assert.throws(() => findAgentProgram("claude", bin), { code: "agent_missing", message: /optional dependencies/ });
});

test("a native install is mounted with its helper, and without its neighbours", (t) => {
  const world = makeWorld(t);
  const bin = layOut(world, {
    "share/codex": "binary",
    "share/codex-code-mode-host": "binary",
    "share/auth.json": "{}",
    "bin/codex": { to: "share/codex" },
  });
  assert.deepEqual(findAgentProgram("codex", bin).programs, [
    world.path("share/codex"),
    world.path("share/codex-code-mode-host"),
  ]);
});

test("a relative folder on PATH, a folder of that name and a file that cannot run are passed over", (t) => {
  const world = makeWorld(t);
  const bin = layOut(world, { "bin/codex": "binary" });
  world.write({ "plain/codex": "text", "folders/codex/file": "" });
  const unfit = [relative(process.cwd(), bin), world.path("plain"), world.path("folders")].join(":");
  assert.throws(() => findAgentProgram("codex", unfit), {
    code: "agent_missing",
    message: /npm install -g @openai\/codex/,
  });
  assert.equal(findAgentProgram("codex", `${unfit}:${bin}`).executable, world.path("bin/codex"));
});
