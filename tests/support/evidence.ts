import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { failureOf, recordOf } from "../../packages/records/src/index.ts";
import { readJob } from "../../packages/stage/src/pin/terms.ts";
import {
  auditChain,
  auditObjects,
  claimOf,
  Ledger,
  loadChain,
  markFinished,
  newRun,
  State,
  trustedKeys,
} from "../../packages/store/src/index.ts";
import { makeWorld } from "./world.ts";

const KEY_VARIABLES = ["XDG_CONFIG_HOME", "XDG_STATE_HOME", "SEALANE_SIGNING_KEY", "SEALANE_SIGNING_KEY_FILE"];

/**
 * A world whose state can also be driven in-process. Its graded chains are written by hand, so that a test of the
 * ledger can have hundreds, and ones that no honest tool would write.
 */
export function makeEvidenceWorld(t) {
  const opened = [];
  t.after(() => opened.forEach((state) => state.close()));
  const world = makeWorld(t);
  let chains = 0;

  const helpers = {
    ledgerPath: join(world.state, "ledger.ndjson"),

    /** Also points this process at the world's key and anchors. */
    open(root = world.state) {
      for (const name of KEY_VARIABLES) delete process.env[name];
      process.env.HOME = world.env.HOME;
      opened.push(new State(root));
      return opened.at(-1);
    },

    /** Stores a job and five blocks that pass. `changes` lays fields over the pinned job and over each block. */
    graded(fields = {}, changes = {}, state = (helpers.store ??= helpers.open().create())) {
      const { objects } = state;
      const written = world.job({ repo: world.path("repo"), base: helpers.base ?? "b".repeat(40), ...fields });
      const { terms } = readJob(written, (content) => objects.put(content));
      const job = {
        kind: "job",
        ...terms,
        written,
        repo: written.repo,
        base: written.base,
        gateway: null,
        ...changes.job,
      };
      const mark = `${job.id} ${chains++} in ${state.root}`;
      const [patch, log] = [objects.put(`patch of ${mark}\n`), objects.put(`agent log of ${mark}\n`)];
      const blocks = {
        proxy: {},
        probe: {},
        gate: {},
        dispatch: { tree: "c".repeat(40), patch, log, violations: [], attempts: [{ log }] },
        grade: { evidence: "fixed", fixed: ["includes its end"], log: objects.put(`test log of ${mark}\n`) },
      };
      let prev = objects.putJson(job);
      for (const [stage, block] of Object.entries(blocks)) {
        if (changes[stage] !== null)
          prev = objects.putJson({ stage, status: "pass", ...block, prev, ...changes[stage] });
      }
      return loadChain(objects, prev);
    },

    /** The records that grade would have written for these chains. */
    records(...graded) {
      const run = newRun("grade");
      markFinished(helpers.store, run);
      return graded.map((chain) => ({ ...recordOf(chain), run }));
    },

    /** Appends a chain's receipt, and returns the chain with its receipt block. */
    async append(chain = helpers.graded({ id: `job-${chains}` })) {
      const entry = claimOf(chain.pinned.job.id, chain, failureOf(chain.blocks));
      const place = await new Ledger(helpers.open()).append(entry);
      return { ...chain, blocks: { ...chain.blocks, receipt: { ...place, verified: entry.verified } } };
    },

    async appendMany(count) {
      const appended = [];
      while (appended.length < count) appended.push(await helpers.append());
      return appended;
    },

    /** The codes of plain doctor's findings. */
    async findings(root = world.state) {
      const state = helpers.open(root);
      const ledger = auditChain(state, { keys: trustedKeys() });
      return [...ledger.findings, ...(await auditObjects(ledger))].map(({ code }) => code);
    },

    lines: () =>
      existsSync(helpers.ledgerPath) ? readFileSync(helpers.ledgerPath, "utf8").split("\n").slice(0, -1) : [],
    entries: () => helpers.lines().map((line) => JSON.parse(line)),
    writeLines: (lines) => writeFileSync(helpers.ledgerPath, lines.map((line) => `${line}\n`).join("")),

    /** Makes the repository, and has later chains name its commit as their base. */
    withRepo() {
      world.repo();
      helpers.base = world.git("rev-parse", "HEAD");
      return world;
    },

    /** Ends this process's use of the state, which gc would take for a running job. */
    idle: () => helpers.store?.close(),

    /** Copies folders of the world aside, and returns the function that puts them back. */
    backUp(...names) {
      helpers.idle();
      const copy = world.path(`backup-${chains++}`);
      for (const name of names) cpSync(world.path(name), join(copy, name), { recursive: true });
      return () => {
        helpers.idle();
        for (const name of names) {
          rmSync(world.path(name), { recursive: true, force: true });
          cpSync(join(copy, name), world.path(name), { recursive: true });
        }
      };
    },
  };
  return Object.assign(world, helpers);
}

export const FAILED_GRADE = { grade: { status: "fail", code: "tests_failed", message: "One test fails." } };

export const codesOf = ({ records }) => records.flatMap(({ code }) => code ?? []);
