import { homedir } from "node:os";
import { resolve } from "node:path";

/** Resolves a path from a job or a config, where no shell has expanded `~/`. */
export function absolutePath(path: string, from = "."): string {
  return path === "~" || path.startsWith("~/") ? resolve(homedir(), `.${path.slice(1)}`) : resolve(from, path);
}
