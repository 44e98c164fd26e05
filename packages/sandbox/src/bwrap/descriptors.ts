import { readdirSync } from "node:fs";
import { textOf } from "@sealane/records";

const O_CLOEXEC = 0o2000000;

/** What a child would inherit, such as make's job server, or a file that a native library has opened meanwhile. */
export function inheritedDescriptors(): number[] {
  return readdirSync("/proc/self/fd")
    .map(Number)
    .filter((fd) => {
      const flags = /^flags:\s+(\d+)/m.exec(textOf(`/proc/self/fdinfo/${fd}`))?.[1];
      return fd > 2 && flags !== undefined && (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
    });
}
