import { release } from "node:os";
import { MIB, shellWord } from "@sealane/records";
import { STDIN_FILE } from "../guest.ts";
import { INSIDE, type Run } from "../interface.ts";
import type { Limits } from "../limits.ts";
import type { Cgroup } from "./cgroups.ts";

/** Descriptors beyond stdin (the script inside), stdout (reports) and stderr (complaints). */
export const FD = { ipc: 3, lifeline: 4, info: 5, firstFile: 6 } as const;

/** Node would give the command sockets, on which `> /dev/stderr` fails. */
export const PIPES = { stdout: "/dev/shm/stdout", stderr: "/dev/shm/stderr" } as const;

/**
 * Runs on the host, with bubblewrap's command line as its arguments.
 *
 * The guard in the background kills the sandbox when the lifeline closes early. --die-with-parent is not enough,
 * because a process inside can trace PID 1 and undo it. The guard also holds the mounts, so that the sync which
 * unmounting an overlay forces on the whole file system is not waited for. A dead tool's cgroups are removed last.
 */
export function hostScript(cgroup: Cgroup, first: string): string {
  const joins = cgroup.joinFiles.map((file) => `echo 0 >${shellWord(file)} && `).join("");
  return `(
  read -r pid || exit
  command exec 9</proc/"$pid"/ns/mnt
  read -r _ || { kill -KILL "$pid"; exit 1; }
) <&${FD.lifeline} >/dev/null 2>&1 ${FD.ipc}<&- &
${first}
(${joins}exec "$@" ${FD.info}>&1 ${FD.lifeline}<&-)
(echo "exit $?")
wait $! || { sleep 1; rmdir ${cgroup.folders.map(shellWord).join(" ")}; }`;
}

const HAND_OVER_LISTENER = `const server = require("node:net").createServer();
server.listen(${INSIDE.proxyPort}, "127.0.0.1", 1024, () => process.send("listener", server, () => process.exit()));`;

/** What PID 1 does before the host checks it. Nothing of the job runs yet, and none of its variables is set. */
export function prepareScript(run: Run): string {
  const listen = `(cd / && NODE_CHANNEL_FD=${FD.ipc} exec ${INSIDE.node} -e ${shellWord(HAND_OVER_LISTENER)}) || exit`;
  return `mkfifo ${PIPES.stdout} ${PIPES.stderr} || exit
exec 4<>${PIPES.stdout} 5<>${PIPES.stderr}
${run.accept ? listen : ""}
echo ready
`;
}

/** What PID 1 does once the check has passed. It first drops every channel to the host but the two pipes. */
export function commandScript(run: Run, env: Record<string, string>, limits: Limits): string {
  const assignments = Object.entries(env).map(([name, value]) => shellWord(`${name}=${value}`));
  // Twice the cap, so that the watchdog sees it passed. Before Linux 5.14 the count covers the user's whole session.
  const most = 2 * limits.processes;
  const [major = 0, minor = 0] = release().split(/\D/, 2).map(Number);
  const countsPerSandbox = major > 5 || (major === 5 && minor >= 14);
  return `{
exec <${run.stdin ? STDIN_FILE : "/dev/null"} >/proc/self/fd/4 2>/proc/self/fd/5 ${FD.ipc}<&- 4<&- 5<&-
umask 022
{
  ulimit -c 0
  ulimit -f ${(limits.disk_mb * MIB) / 512}
  ${countsPerSandbox ? `ulimit -u ${most} || ulimit -p ${most}` : ""}
} 2>/dev/null
(export ${assignments.join(" ")}; exec ${run.argv.map(shellWord).join(" ")})
exit $?
}
`;
}
