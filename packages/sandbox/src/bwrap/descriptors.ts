import { readdirSync } from "node:fs";
import memoize from "memoize";
import { textOf } from "../host/files.ts";

const O_CLOEXEC = 0o2000000;

/** What this process inherited and would pass on, such as make's job server or a folder that a script left open. */
export const inheritedDescriptors = memoize((): number[] =>
  readdirSync("/proc/self/fd")
    .map(Number)
    .filter((fd) => {
      const flags = /^flags:\s+(\d+)/m.exec(textOf(`/proc/self/fdinfo/${fd}`))?.[1];
      return fd > 2 && flags !== undefined && (Number.parseInt(flags, 8) & O_CLOEXEC) === 0;
    }),
);
