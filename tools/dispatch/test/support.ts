import { readFileSync } from "node:fs";
import { DISPATCHED } from "../../../tests/support/agents.ts";

export const byShell = (command, agent = {}) => ({ agent: { backend: "command", command, ...agent } });

export const reviewer = (fields) => ({ role: "reviewer", verify: {}, ...fields });

/** Takes jobs, given by id, through dispatch in one batch, and returns their dispatch blocks by id. */
export async function dispatchAll(world, jobs, { line = DISPATCHED, ...options } = {}) {
  const input = Object.entries(jobs).map(([id, fields]) => world.job({ id, ...fields }));
  const { records, stderr } = await world.sh(line, { input, ...options });
  const early = records.find((record) => !record.dispatch || record.dispatch.status === "skipped");
  if (early || records.length !== input.length) throw new Error(`${JSON.stringify(early?.failure)}\n${stderr}`);
  return Object.fromEntries(records.map((record) => [record.id, record.dispatch]));
}

export const objectPath = (world, digest) => world.path("state/objects", digest.slice("sha256:".length));

export const objectText = (world, digest) => readFileSync(objectPath(world, digest), "utf8");
