import { type ChildProcess, type IOType, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, constants, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { hostPath, killQuietly, textOf } from "@sealane/records";
import type { Run } from "../interface.ts";
import type { Invocation } from "./arguments.ts";
import type { Cgroup } from "./cgroups.ts";
import { inheritedDescriptors } from "./descriptors.ts";
import { receiveListener } from "./listener.ts";
import { StartFailure } from "./program.ts";
import { readReports } from "./reports.ts";
import { FD, hostScript, PIPES, prepareScript } from "./scripts.ts";

const START_TIMEOUT_MS = 120_000;

/** A sandbox whose PID 1 waits for its command. */
export interface Launched {
  pid: number;
  /** Resolves once every process is dead and all output is delivered. */
  start(script: string): Promise<number | null>;
  kill(): void;
  /** Ends whatever is left. */
  close(): Promise<void>;
}

export async function launch(run: Run, program: string, invocation: Invocation, cgroup: Cgroup): Promise<Launched> {
  const shell = spawnShell(run, program, invocation, cgroup);
  await once(shell, "spawn");
  const channel = (fd: number): Socket => (shell.stdio as unknown[])[fd] as Socket;
  // A sandbox that fails early closes these, and says why on stderr.
  for (const stream of shell.stdio) stream?.on("error", () => {});
  for (const [index, content] of invocation.contents.entries()) channel(FD.firstFile + index).end(content);
  channel(0).write(prepareScript(run));

  const reports = readReports(shell);
  const listener = run.accept && receiveListener(shell, run.accept);
  let hasExited = false;
  let isGuarded = false;
  const exited = reports.exited.finally(() => (hasExited = true));
  const kill = (): void => {
    const pid = reports.pid() ?? (shell.pid && -shell.pid);
    if (pid && !hasExited) killQuietly(pid);
  };
  const close = async (): Promise<void> => {
    kill();
    await exited;
    await untilDead(reports.pid());
    listener?.close();
    channel(FD.lifeline).end(isGuarded ? "done\n" : "", () => channel(FD.lifeline).destroy());
    for (const [fd, stream] of shell.stdio.entries()) if (fd !== FD.lifeline) stream?.destroy();
    shell.unref();
  };

  const deadline = setTimeout(kill, START_TIMEOUT_MS);
  run.signal.addEventListener("abort", kill);
  const pid = await Promise.race([reports.ready, exited.then(() => undefined)]);
  await Promise.race([listener?.received, exited]);
  run.signal.removeEventListener("abort", kill);
  clearTimeout(deadline);
  if (pid === undefined || hasExited || run.signal.aborted) {
    // bubblewrap's last words may still be on their way.
    await sleep(10);
    await close();
    run.signal.throwIfAborted();
    throw new StartFailure(reports.complaint());
  }
  channel(FD.lifeline).write(`${pid}\n`);
  isGuarded = true;

  const start = async (script: string): Promise<number | null> => {
    const drained = (["stdout", "stderr"] as const).map((name) => {
      const path = `/proc/${pid}/root${PIPES[name]}`;
      const pipe = new Socket({ fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK), writable: false });
      unlinkSync(path);
      pipe.on("data", (chunk: Buffer) => {
        try {
          run.onOutput(chunk, name);
        } catch (error) {
          pipe.destroy(error as Error);
        }
      });
      return once(pipe, "close");
    });
    channel(0).end(script);
    const [exitCode] = await Promise.all([exited, ...drained]);
    await untilDead(pid);
    return exitCode;
  };
  return { pid, start, kill, close };
}

/** Not through execa, which cannot receive a listener. */
function spawnShell(run: Run, program: string, { script, args, contents }: Invocation, cgroup: Cgroup): ChildProcess {
  const stdio: (IOType | "ipc" | number)[] = ["pipe", "pipe", "pipe", run.accept ? "ipc" : "ignore", "pipe", "ignore"];
  stdio.push(...Array<IOType>(contents.length).fill("pipe"));
  // Neither Node nor a POSIX shell can close an inherited descriptor for a child, but it can be replaced.
  const nothing = openSync("/dev/null", "r");
  for (const fd of inheritedDescriptors()) if ((stdio[fd] ?? "ignore") === "ignore") stdio[fd] = nothing;
  try {
    return spawn("/bin/sh", ["-c", hostScript(cgroup, script), "sealane-sandbox", program, ...args], {
      stdio: Array.from(stdio, (each) => each ?? "ignore"),
      cwd: "/",
      env: { ...process.env, PATH: hostPath() },
      // Its own session, so that a signal to the tool's group leaves the guard alive to clean up.
      detached: true,
    });
  } finally {
    closeSync(nothing);
  }
}

/** PID 1 ends after every other process in its namespace. It outlasts bubblewrap only if that was killed. */
async function untilDead(pid: number | undefined): Promise<void> {
  if (pid === undefined) return;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (/^State:\s+[^ZX\s]/m.test(textOf(`/proc/${pid}/status`))) {
    if (Date.now() > deadline) throw new StartFailure(`process ${pid} cannot be killed`);
    killQuietly(pid);
    await sleep(2);
  }
}
