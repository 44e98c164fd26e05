import { existsSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { childrenOf, isWithin, realPathOf, SealaneError } from "@sealane/records";
import { INSIDE, type SandboxSpec } from "../interface.ts";

/** One thing to put inside, at the path that it has on the host. */
export type Piece = { kind: "whole" | "folder"; path: string } | { kind: "link"; path: string; target: string };

export const SYSTEM_FOLDERS = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];

/** The sandbox has its own of these, so nothing of the host can go there. */
const RESERVED = [INSIDE.workspace, "/sealane", "/proc", "/dev"];
/** A mount may add entries to these, but not replace them. */
const PRIVATE = ["/tmp", INSIDE.home];

export const operatorHome = (): string => realPathOf(homedir());

/** The real paths that must be absent. A HOME such as / or /usr/sbin is no one's own, and the sandbox needs it. */
export function hiddenPaths(spec: SandboxSpec): string[] {
  const shared = ["/", ...SYSTEM_FOLDERS, ...SYSTEM_FOLDERS.map((folder) => `/usr${folder}`)];
  return [...new Set([operatorHome(), ...spec.hidden.map(realPathOf)])].filter((path) => !shared.includes(path));
}

export function isReserved(path: string): boolean {
  return path === "/" || RESERVED.some((folder) => isWithin(path, folder));
}

/** Throws unless each of the paths that the operator asked for can be shown. */
export function checkMountable(paths: string[]): void {
  for (const path of paths) {
    if (!existsSync(path)) {
      throw new SealaneError("sandbox_unavailable", `${path} cannot be mounted: it is not there. Fix sandbox.mounts.`);
    }
    if (isReserved(path) || isReserved(realPathOf(path))) {
      const message = `${path} cannot be mounted: the sandbox has its own /, ${RESERVED.join(", ")}. Move it elsewhere.`;
      throw new SealaneError("sandbox_unavailable", message);
    }
  }
}

/**
 * Shows `paths` without the `absent` ones. A folder with something absent beneath it is rebuilt from its other
 * entries, so that no trace is left and nothing made there later appears. A path beneath an absent one is shown.
 */
export function expose(paths: string[], absent: string[]): Piece[] {
  const real = new Map(paths.map((path) => [path, realPathOf(path)]));
  const isShownBy = (path: string, root: string): boolean =>
    isWithin(path, root) && !absent.some((gap) => isWithin(gap, root) && isWithin(path, gap));
  const roots = [...new Set(real.values())].toSorted();
  const pieces = roots
    .filter((root) => !roots.some((other) => other !== root && isShownBy(root, other)))
    .flatMap((root) => carve(root, absent));

  const linked: string[] = [];
  for (const path of [...real.keys()].toSorted()) {
    const target = real.get(path) ?? path;
    if (absent.includes(target) || [...roots, ...linked].some((root) => isShownBy(path, root))) continue;
    linked.push(path);
    pieces.push({ kind: "link", path, target });
  }
  return pieces;
}

function carve(path: string, absent: string[]): Piece[] {
  if (absent.includes(path)) return [];
  const beneath = absent.filter((gap) => isWithin(gap, path));
  if (beneath.length === 0 && !PRIVATE.some((own) => isWithin(own, path))) return [{ kind: "whole", path }];
  const children = childrenOf(path).flatMap((entry): Piece[] => {
    const child = join(path, entry.name);
    if (entry.isFile() || entry.isDirectory()) return carve(child, beneath);
    return entry.isSymbolicLink() ? [{ kind: "link", path: child, target: readlinkSync(child) }] : [];
  });
  return [{ kind: "folder", path }, ...children];
}
