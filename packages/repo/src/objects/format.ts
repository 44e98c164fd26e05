import { createHash } from "node:crypto";

export const MODE = {
  file: "100644",
  program: "100755",
  link: "120000",
  submodule: "160000",
  folder: "40000",
} as const;

export const isFileMode = (mode: string): boolean => mode.startsWith("100");
export const fileModeOf = (permissions: number): string => (permissions & 0o100 ? MODE.program : MODE.file);

/** Old repositories have modes such as 040000 and 100664, which git reads as the usual ones. */
export function usualMode(mode: string): string {
  if (mode === MODE.file) return mode;
  const bits = parseInt(mode, 8);
  return isFileMode(bits.toString(8)) ? fileModeOf(bits) : bits.toString(8);
}

/** A repository's hash function shows in the length of any of its object ids. */
export const algorithmOf = (oid: string): string => (oid.length === 64 ? "sha256" : "sha1");

export const headerOf = (type: string, content: Uint8Array): Buffer => Buffer.from(`${type} ${content.length}\0`);

/** The id that this object has in the repository that `sibling` is an id from. */
export function hashObject(sibling: string, type: string, content: Uint8Array): string {
  return createHash(algorithmOf(sibling)).update(headerOf(type, content)).update(content).digest("hex");
}
