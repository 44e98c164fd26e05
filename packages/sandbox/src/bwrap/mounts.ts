import { existsSync } from "node:fs";
import { join } from "node:path";
import { childrenOf, isWithin, realPathOf, textOf } from "@sealane/records";
import { expose, type Piece } from "../host/exposure.ts";
import { OWN_ETC, type View } from "./view.ts";

export interface Mounted {
  pieces: Piece[];
  /** Folders to show through an overlay, across which no socket or FIFO connects, even one made later. */
  shielded: Set<string>;
}

/** Lays out the view as the host is now. A read-only bind would let a command connect to a socket beneath it. */
export function mountsOf(view: View, canShield: boolean): Mounted {
  const paths = [...view.system, ...view.found, ...view.named];
  const absent = [...view.hidden, ...Object.keys(OWN_ETC), ...boundSockets(paths)];
  const pieces = expose(paths, absent);
  const folders = pieces
    .filter(({ kind, path }) => kind === "whole" && view.mounts.some((mount) => isWithin(path, mount)))
    .map(({ path }) => path);
  if (folders.length === 0) return { pieces, shielded: new Set() };

  // The kernel refuses a lower folder that has another file system mounted beneath it.
  const mountPoints = canShield ? readMountPoints() : [];
  const isShieldable = (folder: string): boolean =>
    canShield && existsSync(`${folder}/`) && !mountPoints.some((point) => point.startsWith(`${folder}/`));
  const shielded = new Set(folders.filter(isShieldable));
  const strays = folders.filter((folder) => !shielded.has(folder)).flatMap(channelsIn);
  if (strays.length === 0) return { pieces, shielded };
  return { pieces: expose(paths, [...absent, ...strays]), shielded };
}

function boundSockets(paths: string[]): string[] {
  const bound = [...textOf("/proc/net/unix").matchAll(/^(?:\S+ +){7}(\/.*)$/gm)].map(([, path = ""]) => path);
  const roots = paths.map(realPathOf);
  return [...new Set(bound)].map(realPathOf).filter((path) => roots.some((root) => isWithin(path, root)));
}

function readMountPoints(): string[] {
  return [...textOf("/proc/self/mountinfo").matchAll(/^(?:\S+ ){4}(\S+)/gm)].map(([, path = ""]) =>
    path.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8))),
  );
}

function channelsIn(folder: string): string[] {
  return childrenOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return channelsIn(path);
    return entry.isSocket() || entry.isFIFO() ? [path] : [];
  });
}
