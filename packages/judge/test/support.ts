import { execFileSync } from "node:child_process";
import { enterWorld, jobContext } from "../../../tests/support/job-context.ts";
import { makeWorld, NODE_TESTS } from "../../../tests/support/world.ts";
import { verifySchema } from "../../records/src/job/verify.ts";
import { gradeJob } from "../src/index.ts";

/** A repository, and a way to grade on it whatever a shell string does to its files. */
export function makeCourt(t, files, defaults = {}) {
  const world = makeWorld(t);
  world.repo(files);
  enterWorld(t, world);
  const shared = jobContext(world);
  t.after(() => shared.state.close());

  function diffOf(script) {
    const steps = `${script}\ngit add -Af\ngit write-tree\ngit diff --cached --binary\ngit reset -q --hard`;
    const output = execFileSync("sh", ["-ec", steps], { cwd: world.path("repo"), env: world.env });
    const end = output.indexOf("\n");
    return { tree: output.subarray(0, end).toString(), patch: shared.state.objects.put(output.subarray(end + 1)) };
  }

  function contextFor({ hidden, setup, fresh = false, ...rules } = {}) {
    const verify = {
      ...verifySchema.parse({ command: NODE_TESTS, ...defaults, ...rules }),
      test_patch: hidden && diffOf(hidden).patch,
    };
    return { ...jobContext(world, { role: "worker", verify, setup }, shared.state), fresh };
  }

  async function grade(script, options) {
    const context = contextFor(options);
    const { fields, problem } = await gradeJob(context, diffOf(script));
    return {
      ...fields,
      ...problem,
      kinds: fields.runs.map(({ kind }) => kind),
      output: Buffer.concat(context.shown).toString(),
    };
  }
  return { world, diffOf, contextFor, grade };
}

/** A shell string that writes, or with `>>` appends to, a file. */
export const put = (path, text, how = ">") =>
  `mkdir -p "$(dirname ${path})"; cat ${how} ${path} <<'END'\n${text}\nEND\n`;

/** `twice` is wrong, and its one test fails. */
export const C_PROJECT = {
  "calc.c": "int twice(int n) { return n + 2; }\n",
  "tests/test_calc.c": "#include <assert.h>\nint twice(int);\nint main(void) { assert(twice(3) == 6); }\n",
};
