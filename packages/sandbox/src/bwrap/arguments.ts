import { mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { isWithin, MIB, rawOf } from "@sealane/records";
import { makeRoom } from "../folders/paths.ts";
import { AGENT, HOSTNAME, STDIN_FILE } from "../guest.ts";
import { INSIDE, type Run } from "../interface.ts";
import type { Limits } from "../limits.ts";
import { ownDevices } from "./devices.ts";
import type { MountedLayout } from "./layout.ts";
import type { Mounted } from "./mounts.ts";
import type { Program } from "./program.ts";
import { FD } from "./scripts.ts";
import { seccompFilter } from "./seccomp.ts";
import { OWN_ETC } from "./view.ts";

export interface Plan {
  program: Program;
  layout: MountedLayout;
  mounted: Mounted;
  limits: Limits;
  /** The host folder that holds all that the run can write to disk. */
  folder: string;
}

export interface Invocation {
  /** For the host's shell, before bubblewrap starts. */
  script: string;
  args: string[];
  /** The contents of the descriptors from `FD.firstFile` on. */
  contents: (string | Uint8Array)[];
}

const ISOLATION = [
  ["--unshare-user", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
  // With no init of bubblewrap's own, it exits only once the kernel has ended every process inside.
  ["--unshare-pid", "--as-pid-1"],
  ["--clearenv", "--new-session", "--die-with-parent", "--cap-drop", "ALL"],
  ["--uid", `${AGENT.id}`, "--gid", `${AGENT.id}`, "--hostname", HOSTNAME],
].flat();

/** Holds no value of a variable and no part of the command: other users can read a command line. */
export function invocationOf(run: Run, plan: Plan): Invocation {
  const { program, layout, limits } = plan;
  const temporary = join(plan.folder, "tmp");
  mkdirSync(temporary);
  const files = [
    ...Object.entries(OWN_ETC).map(([path, content]) => ({ path, content, executable: false })),
    ...Object.entries({ ...layout.files, ...run.files }).map(([path, file]) => ({ path, ...file })),
    ...(run.stdin ? [{ path: STDIN_FILE, content: run.stdin, executable: false }] : []),
  ].filter(({ path }) => !isWithin(path, INSIDE.home));
  const readOnly = [
    "/dev",
    ...(run.readOnly ? [INSIDE.workspace] : []),
    // Root's sandbox owns root's files, and could change the modes of /proc's entries for the whole host.
    ...(process.geteuid?.() === 0 ? ["/proc"] : []),
    "/",
  ];
  const devices = ownDevices(plan.folder);
  const filter = seccompFilter();
  const args = [
    ISOLATION,
    filter ? ["--seccomp", `${FD.firstFile + files.length}`] : [],
    program.has("--disable-userns") ? ["--disable-userns"] : [],
    ["--info-fd", `${FD.info}`, "--proc", "/proc", "--dev", "/dev", ...devices.args],
    program.has("--size") ? ["--size", `${limits.memory_mb * MIB}`] : [],
    ["--tmpfs", "/dev/shm", "--bind", temporary, "/tmp", "--bind", layout.output, INSIDE.output],
    layout.args,
    hostArguments(plan),
    ["--dir", INSIDE.bin, "--symlink", process.execPath, INSIDE.node],
    files.flatMap(({ path, executable }, index) => {
      return ["--perms", executable ? "0555" : "0444", "--file", `${FD.firstFile + index}`, path];
    }),
    readOnly.flatMap((path) => ["--remount-ro", path]),
    ["--chdir", INSIDE.workspace, "--", "/bin/sh", "-s"],
  ].flat();
  return {
    script: devices.script,
    args,
    contents: [...files.map(({ content }) => content), ...(filter ? [filter] : [])],
  };
}

function hostArguments({ mounted, layout, folder }: Plan): string[] {
  // An overlay with no upper folder needs two lower ones.
  const empty = join(folder, "empty");
  if (mounted.shielded.size > 0) mkdirSync(empty);
  return mounted.pieces.flatMap((piece) => {
    const { path } = piece;
    // bubblewrap would follow a link that setup left on the way to a mount point.
    if (path.startsWith(`${INSIDE.home}/`)) makeRoom(layout.home, rawOf(relative(INSIDE.home, path)));
    if (piece.kind === "link") return ["--symlink", piece.target, path];
    if (piece.kind === "folder") return ["--dir", path];
    if (mounted.shielded.has(path)) return ["--overlay-src", empty, "--overlay-src", path, "--ro-overlay", path];
    return ["--ro-bind-try", path, path];
  });
}
