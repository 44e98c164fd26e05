import { isUtf8 } from "node:buffer";
import { bytesOf, onDisk, rawOf, type RawPath, staysInside } from "@sealane/records";

/** For a path that is known to be UTF-8, where only a string will do. */
export const folderAt = (root: string, path: RawPath): string => onDisk(root, path).toString();

export const joinWithNul = (paths: readonly RawPath[]): Buffer => bytesOf(paths.map((path) => `${path}\0`).join(""));
export const splitAtNul = (output: Buffer): RawPath[] => rawOf(output).split("\0").slice(0, -1);

const PLAIN = /^[^\\\x80-\uffff]*$/;
const SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;
const spell = (byte: string): string => `\\x${byte.charCodeAt(0).toString(16).toUpperCase()}`;

/** A path as records show it. A byte that is not UTF-8 reads `\xE9`, and a backslash that would look so, `\x5C`. */
export function textOfPath(path: RawPath): string {
  if (PLAIN.test(path)) return path;
  return path
    .replace(/\\(?=x(?:[89A-F][\dA-F]|5C))/g, spell)
    .replace(SEQUENCE, (found) => (isUtf8(bytesOf(found)) ? bytesOf(found).toString() : found.replace(/./gs, spell)));
}

export function pathOfText(text: string): RawPath {
  if (PLAIN.test(text)) return text;
  return rawOf(Buffer.from(text)).replace(/\\x([89A-F][\dA-F]|5C)/g, (_, hex) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
}

export const parentOf = (path: RawPath): RawPath => path.slice(0, Math.max(0, path.lastIndexOf("/")));
export const childOf = (folder: RawPath, name: RawPath): RawPath => (folder ? `${folder}/${name}` : name);

/** Every folder above these paths, with the top one as "". */
export function foldersAbove(paths: Iterable<RawPath>): Set<RawPath> {
  const folders = new Set<RawPath>();
  for (const path of paths) {
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return folders;
}

// git refuses each spelling that some file system takes for .git.
const GIT_FOLDER = /(?:^|[/\\])(?:\.git|git~1)[. ]*(?=$|[/\\:])/i;

/** The path up to its first part that is named .git, if it has one. */
export function gitFolderIn(path: RawPath): RawPath | undefined {
  const found = GIT_FOLDER.exec(path);
  return found ? path.slice(0, found.index + found[0].length) : undefined;
}

export const fitsInTree = (path: RawPath): boolean => staysInside(path) && gitFolderIn(path) === undefined;
