import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import test from "node:test";
import { makeEvidenceWorld } from "../../../tests/support/evidence.ts";
import { ROOT } from "../../../tests/support/world.ts";

const FIXTURES = `${ROOT}/tests/fixtures`;

for (const name of new Set(["state-v1", ...readdirSync(FIXTURES).filter((each) => each.startsWith("state-v"))])) {
  test(`${name} opens as a bundle and as a state, keeps its verdicts, and can be extended`, async (t) => {
    const world = makeEvidenceWorld(t);
    const checked = await world.sh(`set -e; cp -r ${FIXTURES}/${name} state; mv state/key.pub .
      tar -cf stored.tar -C state .; doctor --bundle stored.tar --key key.pub; ${ROOT}/examples/verify-ledger.sh state key.pub`);
    assert.equal(checked.exitCode, 0, checked.stdout + checked.stderr);
    const kinds = new Set(world.entries().map(({ kind }) => kind));
    assert.deepEqual(kinds, new Set(["receipt", "push", "close", "import", "prune", "reanchor"]));

    const { records } = await world.sh("receipt reanchor --reason Copied --key key.pub > /dev/null && receipt records");
    const verdicts = Object.fromEntries(records.map(({ id, receipt }) => [id, receipt.verified]));
    assert.deepEqual(verdicts, { pruned: true, pushed: true, failed: false, imported: true });
    await world.append();
    assert.deepEqual(await world.findings(), []);
  });
}
