import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { hostPath, shellWord } from "@sealane/records";
import { execa } from "execa";
import { INSIDE } from "../interface.ts";

/** Where the carried image keeps Node. */
const RUNTIME = "/.sealane-runtime";

/** What `INSIDE.node` is under Docker. */
export const NODE_SCRIPT = `#!/bin/sh\n. ${RUNTIME}/start\n`;

const ARCHITECTURES: Record<string, string> = { x64: "amd64" };

/**
 * Puts this process's Node, with its loader and libraries, below `root`, so that it runs in an image that has none
 * of them. Where it could not run there, the image's own Node is used.
 */
export async function stageRuntime(root: string, image: { architecture: string; path: string[] }): Promise<void> {
  const folder = join(root, RUNTIME);
  mkdirSync(folder);
  if (process.platform !== "linux" || (ARCHITECTURES[process.arch] ?? process.arch) !== image.architecture) {
    const missing = "This machine's Node cannot run in this image, so the image needs a node of its own on its PATH.";
    const find = `own=$(PATH=${shellWord(image.path.join(":"))}; command -v node) || { echo ${shellWord(missing)} >&2; exit 127; }`;
    return writeFileSync(join(folder, "start"), `${find}\nexec "$own" "$@"\n`);
  }

  // ldd fails on a static Node, which needs nothing.
  const { stdout = "" } = await execa("ldd", [process.execPath], {
    env: { PATH: hostPath() },
    reject: false,
    timeout: 60_000,
  });
  const libraries = [...stdout.matchAll(/^\s*(?:(\S+) => )?(\/.*) \(0x/gm)].map(([, name, path = ""]) => ({
    name: basename(name ?? path),
    path,
  }));
  for (const { name, path } of [...libraries, { name: "node", path: process.execPath }]) {
    copyFileSync(path, join(folder, name));
  }
  const loader = libraries.find(({ name }) => /^ld(-|64)/.test(name));
  const through = loader ? `${RUNTIME}/${loader.name} --library-path ${RUNTIME}` : "";
  // Node would take the loader for itself, and fail to start its own children.
  writeFileSync(join(folder, "self.cjs"), `process.execPath = process.argv[0] = "${INSIDE.node}";\n`);
  writeFileSync(join(folder, "start"), `exec ${through} ${RUNTIME}/node --require ${RUNTIME}/self.cjs "$@"\n`);
}
