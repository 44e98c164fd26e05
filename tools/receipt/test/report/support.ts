import { failureOf } from "../../../../packages/records/src/index.ts";
import { claimOf, Ledger } from "../../../../packages/store/src/index.ts";
import { makeEvidenceWorld } from "../../../../tests/support/evidence.ts";
import { gather } from "../../src/report/gather.ts";

const STAGES = ["proxy", "probe", "gate", "dispatch", "grade"];

/** Text that would act in a page, XML, Markdown, a terminal or a CI log. Its only address is a file beside the page. */
export const HOSTILE = [
  `</pre></code></details>"'><script>document.title="ran"</script><img src=planted.png onerror="document.title='ran'">`,
  "<style>body{display:none}</style>]]><testcase name='planted'/>&amp;\u0000\uFFFF",
  "```\n# planted\n`[link](planted.png)` ![image](planted.png) \\| cell | **bold** @someone",
  "\u001B[2J\u202E\n::error::planted",
].join("\n");

export function metered(input, output, more = {}) {
  const counts = { requests: 2, unmetered_requests: 0, input_tokens: input, output_tokens: output, ...more };
  return { traffic: "metered", usage: { ...counts, by_model: { [more.model ?? "seen"]: counts } } };
}

export const failing = (code, status = "fail") => ({ status, code, message: `It ended with ${code}.` });

/** A world whose receipts are written in-process, with all the fields that a report reads. */
export function makeReportWorld(t) {
  const world = makeEvidenceWorld(t);
  return Object.assign(world, {
    /** `changes` are laid over the blocks, each of which takes a second. `patch` is the patch's text. */
    chain(id, { backend = "codex", model, patch, fields, ...changes } = {}) {
      const blocks = Object.fromEntries(STAGES.map((stage) => [stage, { duration_ms: 1000, ...changes[stage] }]));
      if (patch) blocks.dispatch.patch = world.open().create().objects.put(patch);
      return world.graded({ id, ...fields }, { ...blocks, job: { agent: { backend, model, egress: [] } } });
    },

    /** Appends all the receipts in one write. */
    record: (...chains) =>
      new Ledger(world.open()).write((writer) =>
        writer.append(chains.map((chain) => claimOf(chain.pinned.job.id, chain, failureOf(chain.blocks)))),
      ),

    gather: (selection = {}) => gather(world.open(), selection, new AbortController().signal),

    /** A failed job with HOSTILE in every field that an agent, or code under test, can write. */
    hostile: () =>
      world.chain("hostile", {
        patch: `diff --git a/<b>.js b/<b>.js\n--- a/<b>.js\n+++ b/<b>.js\n@@ -0,0 +1,7 @@\n${HOSTILE.replace(/^/gm, "+")}\n`,
        dispatch: {
          ...metered(1, 1, { model: "`x` | <img src=planted.png> \\| [a](b)\n::error::\u001B[2J" }),
          summary: HOSTILE,
          violations: [HOSTILE],
          denied: [{ method: "GET", target: HOSTILE, reason: HOSTILE }],
        },
        grade: {
          ...failing("tests_failed"),
          message: HOSTILE,
          failures: [{ id: HOSTILE, message: HOSTILE }],
          fixed: [HOSTILE],
          flaky: [HOSTILE],
          restored: [HOSTILE],
        },
      }),
  });
}

/** The cells of a terminal table's lines. */
export const cellsOf = (text) => text.split("\n").map((line) => line.split(/ {2,}/));
