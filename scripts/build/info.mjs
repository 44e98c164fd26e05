import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";

export const root = join(import.meta.dirname, "../..");

function sourceFiles() {
  return ["packages", "tools"]
    .flatMap((group) => readdirSync(join(root, group)).map((name) => join(root, group, name, "src")))
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .toSorted();
}

/** The value of SEALANE_BUILD. */
export function buildInfo() {
  const hash = createHash("sha256");
  for (const path of [...sourceFiles(), "pnpm-lock.yaml"]) {
    const content = readFileSync(join(root, path));
    hash.update(`${path}\0${content.length}\0`).update(content);
  }
  const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return { version, code: `sha256:${hash.digest("hex")}` };
}
