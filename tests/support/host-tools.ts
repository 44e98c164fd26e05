import { execFileSync } from "node:child_process";
import { ROOT } from "./world.ts";

/** The output of a shell string, run outside any world with this machine's own tools. */
export const onHost = (script) =>
  execFileSync("sh", ["-c", script], { env: { ...process.env, PATH: `${process.env.PATH}:${ROOT}/.tools/bin` } })
    .toString()
    .trim();

export const rustFolder = () => onHost('"$(dirname "$(realpath "$(command -v cargo)")")/rustc" --print sysroot');
