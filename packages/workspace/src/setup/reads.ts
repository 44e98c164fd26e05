import { jsonOrNothing, MIB } from "@sealane/records";
import { type Finished, INSIDE } from "@sealane/sandbox";
import type { JobContext } from "@sealane/store";
import type { Task } from "../interface.ts";

const SCRIPT_PATH = "/sealane/track-reads.cjs";
const LIST = "reads.json";
const LIST_BYTES = 128 * MIB;

// Sets each file's access time back, runs the command, and lists the files whose time has moved.
const SCRIPT = String.raw`
const fs = require("node:fs");
const LONG_AGO = 1;
const filesIn = (folder) => fs.readdirSync(folder || ".", { withFileTypes: true }).flatMap((entry) =>
  entry.name === ".git" ? [] : entry.isDirectory() ? filesIn(folder + entry.name + "/") : [folder + entry.name]);
const orElse = (fallback, step) => { try { return step(); } catch { return fallback; } };
const setBack = (path) => orElse(null, () => fs.lutimesSync(path, LONG_AGO, fs.lstatSync(path).mtimeMs / 1000));
// A file that was moved or linked elsewhere was used without being read.
const wasUsed = (path) => orElse(true, () => {
  const { atimeMs, nlink } = fs.lstatSync(path);
  return atimeMs !== LONG_AGO * 1000 || nlink > 1;
});

const files = orElse(null, () => filesIn(""));
files?.forEach(setBack);

// Some file systems keep no access times, and some copy a file without reading it. Every file would look unread.
const control = ".sealane-control";
const keepsTimes = [() => fs.readFileSync(control), () => fs.copyFileSync(control, control + "2")].every((use) => {
  fs.writeFileSync(control, Buffer.alloc(8192, 1));
  setBack(control);
  use();
  return wasUsed(control);
});
for (const path of [control, control + "2"]) fs.rmSync(path, { force: true });

const [program, ...args] = process.argv.slice(2);
const { status, signal } = require("node:child_process").spawnSync(program, args, { stdio: "inherit" });
fs.writeFileSync("${INSIDE.output}/${LIST}", JSON.stringify(keepsTimes && files ? files.filter(wasUsed) : null));
process.exitCode = status ?? 128 + (require("node:os").constants.signals[signal] ?? 0);
`;

/** Wraps a command so that `filesRead` can tell which of the workspace's files it read. */
export function trackingReads(argv: string[]): Pick<Task, "argv" | "files"> {
  return { argv: [INSIDE.node, SCRIPT_PATH, ...argv], files: { [SCRIPT_PATH]: { content: SCRIPT } } };
}

/** On an overlay, `cp` leaves no trace on the file that it copies. */
export function onPlainFolder(context: JobContext): JobContext {
  return { ...context, job: { ...context.job, sandbox: { ...context.job.sandbox, workspace: "copy" } } };
}

/** Null where it cannot be told. */
export async function filesRead(finished: Finished): Promise<string[] | null> {
  const list = jsonOrNothing((await finished.readOutput(LIST, LIST_BYTES)) ?? "");
  return Array.isArray(list) ? list.map(String) : null;
}
