import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { shellWord } from "@sealane/records";

const DEVICES = ["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`);

/**
 * Root's sandbox owns root's files, so `chmod` on its /dev/null would change the host's. It gets copies instead,
 * which `script` makes. Where they cannot be made or opened, the host's devices stay.
 */
export function ownDevices(parent: string): { script: string; args: string[] } {
  if (process.geteuid?.() !== 0) return { script: "", args: [] };
  const folder = join(parent, "dev");
  mkdirSync(folder);
  const copies = shellWord(folder);
  return {
    script: `{ cp -a ${DEVICES.join(" ")} ${copies}; true <${copies}/null || rm -r ${copies}; } 2>/dev/null`,
    args: DEVICES.flatMap((device) => ["--dev-bind-try", join(parent, device), device]),
  };
}
