import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { removeFolder } from "../../packages/store/src/files.ts";

export const ROOT = join(import.meta.dirname, "../..");
export const BIN = join(ROOT, "dist/bin");

/** The four tools that take jobs to graded records. */
export const GRADED = "netprobe | g5-gate | dispatch | grade";

/** A repository with one failing test. `FIX` repairs it. */
export const RANGE_PROJECT = {
  "package.json": '{ "type": "module" }\n',
  "src/range.js": "export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);\n",
  "test/range.test.js": `import assert from "node:assert/strict";
import test from "node:test";
import { range } from "../src/range.js";

test("starts at from", () => assert.equal(range(2, 5)[0], 2));
test("includes its end", () => assert.deepEqual(range(1, 3), [1, 2, 3]));
`,
};
export const FIX = "sed -i 's/to - from }/to - from + 1 }/' src/range.js";
export const NODE_TESTS = "node --test --test-reporter=tap > $REPORT";

export const toLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join("");

/** A throwaway folder with its own HOME, state, key and anchors. Nothing of this machine's environment is inherited. */
export function makeWorld(t) {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "sealane-test-")));
  t.after(() => removeFolder(dir));
  const env = {
    HOME: join(dir, "home"),
    PATH: [BIN, join(ROOT, ".tools/bin"), dirname(process.execPath), "/usr/bin", "/bin", "/usr/sbin"].join(":"),
    SEALANE_STATE: join(dir, "state"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.invalid",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.invalid",
  };
  mkdirSync(env.HOME);

  const world = {
    dir,
    env,
    state: env.SEALANE_STATE,
    path: (...parts) => join(dir, ...parts),

    /** Writes files, by path from the world's folder or from `under`. */
    write(files, under = ".") {
      for (const [name, content] of Object.entries(files)) {
        mkdirSync(dirname(world.path(under, name)), { recursive: true });
        writeFileSync(world.path(under, name), content);
      }
    },

    /** Runs git in the repository `repo`, or in the one that a leading `-C` names. */
    git(...args) {
      const where = args[0] === "-C" ? [] : ["-C", "repo"];
      return execFileSync("git", [...where, ...args], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
    },

    /** Makes a repository with one commit on main, and returns its path. */
    repo(files = RANGE_PROJECT, name = "repo") {
      world.write(files, name);
      world.git("-C", name, "init", "-q", "-b", "main");
      world.git("-C", name, "add", "-A");
      world.git("-C", name, "commit", "-q", "-m", "Start");
      return world.path(name);
    },

    /** A job that fixes RANGE_PROJECT with the command back end. */
    job: (fields = {}) => ({
      id: "fix",
      repo: "repo",
      agent: { backend: "command", command: FIX },
      verify: { command: NODE_TESTS },
      ...fields,
    }),

    /** Starts a shell line in the world's folder, without pipefail. `input` is text, bytes or a list of records. */
    start(line, { input = "", env: extra = {}, ...options } = {}) {
      const stdin = Array.isArray(input) ? toLines(input) : input;
      return execa("bash", ["-c", line], {
        cwd: dir,
        env: { ...env, ...extra },
        extendEnv: false,
        reject: false,
        timeout: 120_000,
        input: stdin,
        ...options,
      });
    },

    /** Runs a shell line to its end. `records` is its stdout as NDJSON, and `record` the first of them. */
    async sh(line, options) {
      const { exitCode, stdout, stderr } = await world.start(line, options);
      return {
        exitCode,
        stdout,
        stderr,
        get records() {
          return stdout
            .split("\n")
            .filter(Boolean)
            .map((each) => JSON.parse(each));
        },
        get record() {
          return this.records[0];
        },
      };
    },
  };
  return world;
}
