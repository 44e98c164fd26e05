import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const MEMORY_TARGET_MB = 200;

/** Times a shell line, which must succeed. The shell holds the clock, so that starting it is not counted. */
export async function timed(world, line) {
  const script = `set -o pipefail; TIMEFORMAT=%3R; time { ${line}; } >out 2>err`;
  const { exitCode, stderr } = await world.sh(script, { timeout: 0 });
  assert.equal(exitCode, 0, `${line}\n${readFileSync(world.path("err"), "utf8").slice(-2000)}`);
  return Number(stderr) * 1000;
}

/** The records that the last timed line wrote. */
export function recordsOf(world) {
  const lines = readFileSync(world.path("out"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Wraps a tool so that `peakOf` can tell the most memory that it, or any one of its children, held. */
export const watched = (tool) => `/usr/bin/time -f %M -o ${tool}.peak ${tool}`;
export const peakOf = (world, tool) => Number(readFileSync(world.path(`${tool}.peak`), "utf8")) / 1024;

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median of each measure. They take turns, so that a change in the machine's load meets all alike. */
export async function inTurns(rounds, measures, { warmUp = true } = {}) {
  if (warmUp) for (const measure of measures) await measure();
  const samples = measures.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure());
  }
  return samples.map(median);
}

export const count = (number) => Math.round(number).toLocaleString("en-US");

export function duration(ms) {
  if (ms >= 10_000) return `${(ms / 1000).toFixed(1)} s`;
  return `${ms < 10 ? ms.toFixed(2) : count(ms)} ms`;
}

export function ratioLine(work, ms, baselineName, baselineMs, most) {
  return {
    work,
    measured: duration(ms),
    baseline: `${baselineName}: ${duration(baselineMs)}`,
    ratio: `${(ms / baselineMs).toFixed(2)}x`,
    target: `${most}x`,
    isMet: ms / baselineMs <= most,
  };
}

/** Time may grow as the input does, give or take a fifth. */
export function growthLine(work, [small, large], [smallMs, largeMs]) {
  const most = Math.round((1.2 * large) / small);
  return { ...ratioLine(work, largeMs, count(small), smallMs, most), target: `linear (${count(most)}x)` };
}

export function memoryLine(work, small, [smallMb, largeMb]) {
  return {
    work,
    measured: `${count(largeMb)} MB`,
    baseline: `${count(small)}: ${count(smallMb)} MB`,
    ratio: `${(largeMb / smallMb).toFixed(2)}x`,
    target: `${MEMORY_TARGET_MB} MB`,
    isMet: largeMb < MEMORY_TARGET_MB,
  };
}
