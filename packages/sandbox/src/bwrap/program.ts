import { execFile } from "node:child_process";
import { clip, findHostProgram, SealaneError, textOf } from "@sealane/records";
import memoize from "memoize";

/** The bubblewrap on PATH, and what this process has learnt about it. */
export interface Program {
  path: string;
  has(flag: string): boolean;
  /** Whether the last workspace that could have been an overlay had to be a copy. */
  fellBack: boolean;
  /** Overlays that the kernel refused, so that a batch tries each only once. */
  refused: Set<string>;
}

const inspect = memoize(async (path: string): Promise<Program> => {
  // Not execa, whose loading alone costs as much as a run. A bwrap that fails here says why when it is started.
  const help = await new Promise<string>((resolve) => {
    execFile(path, ["--help"], { timeout: 60_000 }, (_error, stdout) => resolve(stdout));
  });
  return { path, has: (flag) => help.includes(` ${flag} `), fellBack: false, refused: new Set() };
});

export async function findProgram(): Promise<Program> {
  const path = findHostProgram("bwrap");
  if (path) return inspect(path);
  throw new SealaneError(
    "sandbox_unavailable",
    'bwrap is not on PATH, or only inside a repository. Install the bubblewrap package, or set sandbox.engine to "docker" and name an image.',
  );
}

/** A sandbox that ended before its command could start. */
export class StartFailure extends SealaneError {
  readonly isOverlay: boolean;

  constructor(complaint: string) {
    const said = clip(complaint.trim(), 500) || "it gave no reason";
    super("sandbox_unavailable", `bubblewrap would not start (${said}). ${remedyFor(said)}`);
    this.isOverlay = /overlay/i.test(said);
  }
}

function remedyFor(complaint: string): string {
  const isRestricted = textOf("/proc/sys/kernel/apparmor_restrict_unprivileged_userns").trim() === "1";
  const isDenied = /Permission denied|not permitted/.test(complaint);
  if (/RTM_NEWADDR|setting up uid map: Permission denied/.test(complaint) || (isRestricted && isDenied)) {
    return (
      "The usual cause is AppArmor, which restricts user namespaces on Ubuntu 24.04 and later. Give bwrap a profile " +
      "that allows `userns`, or run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`."
    );
  }
  if (/namespace/i.test(complaint)) {
    return (
      "This host or container forbids user namespaces. Allow them (the sysctl user.max_user_namespaces, or the " +
      'container\'s seccomp profile), or set sandbox.engine to "docker".'
    );
  }
  if (/overlay/i.test(complaint)) return 'Set sandbox.workspace to "auto" or "copy".';
  return "Check sandbox.mounts, and that `bwrap --unshare-all --ro-bind / / true` works.";
}
