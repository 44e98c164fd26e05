import type { ChildProcess } from "node:child_process";

interface Reports {
  pid(): number | undefined;
  complaint(): string;
  ready: Promise<number | undefined>;
  exited: Promise<number | null>;
}

/** On stdout bubblewrap names PID 1, PID 1 says "ready", and the host's shell gives the exit code. */
export function readReports(shell: ChildProcess): Reports {
  let said = "";
  let complaint = "";
  const number = (pattern: RegExp): number | undefined => {
    const digits = pattern.exec(said)?.[1];
    return digits === undefined ? undefined : Number(digits);
  };
  const pid = (): number | undefined => number(/"child-pid": (\d+)\D/);
  shell.stdout?.on("data", (chunk: Buffer) => (said += chunk.toString()));
  shell.stderr?.on("data", (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(0, 4096)));
  return {
    pid,
    complaint: () => complaint,
    ready: new Promise((resolve) => shell.stdout?.on("data", () => /^ready$/m.test(said) && resolve(pid()))),
    exited: new Promise((resolve) => {
      shell.stdout?.on("data", () => /exit \d+\n$/.test(said) && resolve(number(/exit (\d+)\n$/) ?? null));
      shell.stdout?.on("close", () => resolve(null));
    }),
  };
}
