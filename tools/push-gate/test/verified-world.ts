import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { makeWorld } from "../../../tests/support/world.ts";

/** A repository whose origin is the bare repository up.git, and the means to get verified records for it. */
export function makeVerifiedWorld(t, files = { "README.md": "Hello\n" }) {
  const world = makeWorld(t);
  world.repo(files);
  world.git("clone", "-q", "--bare", ".", "../up.git");
  world.git("remote", "add", "origin", "../up.git");
  const upstream = (...args) => world.git("-C", "up.git", ...args);

  return {
    ...world,
    upstream,
    branches: () => upstream("for-each-ref", "--format=%(refname:short)", "refs/heads").split("\n"),
    pushesInLedger: () =>
      readFileSync(`${world.state}/ledger.ndjson`, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .filter(({ kind }) => kind === "push"),

    /** A job whose agent runs `command`, and whose check always passes. */
    job: (id, command = `echo ${id} > new.txt`, { agent, ...fields } = {}) =>
      world.job({ id, agent: { backend: "command", command, ...agent }, verify: { command: "true" }, ...fields }),

    async verify(jobs, env = {}) {
      const { records, exitCode, stderr } = await world.sh("sealane run -j 2", { input: jobs, env });
      assert.equal(exitCode, 0, stderr);
      return jobs.map(({ id }) => records.find((record) => record.id === id));
    },

    gate: (flags, records, env = {}) => world.sh(`push-gate ${flags}`, { input: records, env }),
  };
}
