// Usage: make bench [ROWS="name-or-group ..."]. It prints a Markdown table, a line as soon as it is measured.
import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, loadavg, release } from "node:os";
import { COMMAND_ROWS } from "./rows/commands.ts";
import { FEATURE_ROWS } from "./rows/features.ts";
import { JOB_ROWS, SLOW_ROWS } from "./rows/jobs.ts";
import { LEDGER_ROWS } from "./rows/ledger.ts";
import { proxy } from "./rows/proxy.ts";

const GROUPS = {
  targets: { ...JOB_ROWS, ...LEDGER_ROWS, proxy },
  features: { ...FEATURE_ROWS, ...COMMAND_ROWS },
  slow: SLOW_ROWS,
};
const ROWS = Object.assign({}, ...Object.values(GROUPS));

const asked = process.argv.length > 2 ? process.argv.slice(2) : ["targets"];
const names = asked.flatMap((name) => (name in GROUPS ? Object.keys(GROUPS[name]) : name));
if (!names.every((name) => name in ROWS)) {
  console.error("ROWS takes these groups and rows:");
  for (const [group, rows] of Object.entries(GROUPS)) console.error(`  ${group}: ${Object.keys(rows).join(" ")}`);
  process.exit(2);
}

const versions = ["git", "bwrap"].map((name) => execFileSync(name, ["--version"], { encoding: "utf8" }).trim());
const machine = `${availableParallelism()} cores (${cpus()[0].model}), Linux ${release()}, Node ${process.version}`;
console.log(`${machine}, ${versions.join(", ")}. Load at the start: ${loadavg()[0].toFixed(1)}.\n`);

const print = (...cells) => console.log(`| ${cells.join(" | ")} |`);
print("Work", "Measured", "Baseline", "Ratio", "Target", "Met");
print(...Array(6).fill("---"));

for (const name of names) {
  const cleanUps = [];
  try {
    for await (const { work, measured, baseline, ratio, target, isMet } of ROWS[name]({
      after: (cleanUp) => cleanUps.unshift(cleanUp),
    })) {
      print(work, measured, baseline, ratio, target, isMet ? "yes" : "**no**");
    }
  } catch (error) {
    console.error(`The row ${name} failed, so it has no figure.`, error);
    process.exitCode = 1;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
