import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Waits until `condition` is truthy and no longer throws, and returns its value. */
export async function eventually(condition, timeoutMs = 120_000) {
  const deadline = Date.now() + timeoutMs;
  for (let cause; ; await sleep(50)) {
    try {
      const value = await condition();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Never came true: ${condition}`, { cause });
  }
}

/** Whether a process runs with exactly this command line. */
export function isAlive(command) {
  return readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8") === `${command.replaceAll(" ", "\0")}\0`;
    } catch {
      return false;
    }
  });
}
