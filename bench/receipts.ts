import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { digestOf, recordOf } from "../packages/records/src/index.ts";
import { claimOf, Ledger, loadChain, markFinished, newRun, State } from "../packages/store/src/index.ts";
import { toLines } from "../tests/support/world.ts";
import { recordsOf, timed } from "./measure.ts";
import { newJob, timeJobs, worldWith } from "./work.ts";

const APPENDED_AT_ONCE = 1000;

/** A world whose ledger has so many receipts. One job is really run; the rest are its evidence under other ids. */
export async function worldWithReceipts(t, receipts) {
  const world = worldWith(t, 100);
  await timeJobs(world, "sealane run", [newJob()]);
  const [{ id: realId, grade }] = recordsOf(world);
  for (const name of Object.keys(process.env)) if (/^(XDG|SEALANE)_/.test(name)) delete process.env[name];
  process.env.HOME = world.env.HOME;
  const state = new State(world.state);
  t.after(() => state.close());

  const { files, logs, job, blocks } = claimOf(realId, loadChain(state.objects, grade.digest));
  const real = [...files, ...logs, job, ...Object.values(blocks)].map((name) => [name, `${state.objects.get(name)}`]);
  const newChain = () => {
    const [id, renamed] = [randomUUID(), new Map()];
    const contents = new Map();
    for (const [name, text] of real) {
      const content = Buffer.from(text.replaceAll(realId, id).replace(/sha256:\w+/g, (old) => renamed.get(old) ?? old));
      const digest = digestOf(content);
      renamed.set(name, digest);
      contents.set(digest, content);
      writeFileSync(state.objects.pathOf(digest), content);
    }
    return loadChain(contents, renamed.get(grade.digest));
  };
  const newClaim = (chain = newChain()) => claimOf(chain.pinned.job.id, chain);

  const ledger = new Ledger(state);
  for (let left = receipts - 1; left > 0; left -= APPENDED_AT_ONCE) {
    const claims = Array.from({ length: Math.min(left, APPENDED_AT_ONCE) }, () => newClaim());
    // One flush for all, which leaves little to each object's own.
    await timed(world, "sync -f .");
    await ledger.write((writer) => writer.append(claims));
  }

  /** Writes the record that grade would hand on for one more job. */
  const writeGraded = (file) => {
    const run = newRun("grade");
    markFinished(state, run);
    world.write({ [file]: toLines([{ ...recordOf(newChain()), run }]) });
  };
  return { ...world, receipts, ledger, newClaim, writeGraded };
}
