import {
  closeSync,
  constants,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { errnoOf, LIMITS, listSome, MIB, onDisk, type RawPath, SealaneError, staysInside } from "@sealane/records";
import { fileModeOf, MODE } from "../objects/format.ts";
import { parentOf, textOfPath } from "../paths.ts";

export interface Content {
  mode: string;
  content: Buffer;
}

/** The paths are the error's `cause`. */
export function unsupported(paths: readonly RawPath[], why: string): SealaneError {
  return new SealaneError("unsupported_change", `${listSome(paths.map(textOfPath))}: ${why}`, { cause: paths });
}

export const TOO_LARGE = `a change may hold ${LIMITS.patchBytes / MIB} MiB. Remove large files, or add them to .gitignore.`;

/** Reads what an agent left behind. It follows no link and opens nothing but plain files. */
export class UntrustedFolder {
  readonly #root: string;
  readonly #isFolder = new Map<RawPath, boolean>([["", true]]);

  constructor(root: string) {
    this.#root = root;
  }

  /** Whether this, and each step to it, is a real folder. */
  hasFolder(path: RawPath): boolean {
    let answer = this.#isFolder.get(path);
    if (answer === undefined) {
      answer =
        this.hasFolder(parentOf(path)) &&
        !!lstatSync(onDisk(this.#root, path), { throwIfNoEntry: false })?.isDirectory();
      this.#isFolder.set(path, answer);
    }
    return answer;
  }

  /** Undefined for a pipe, socket or device. */
  read(path: RawPath): Content | undefined {
    try {
      if (!staysInside(path) || !this.hasFolder(parentOf(path)))
        throw unsupported([path], "it is not inside the workspace.");
      const file = onDisk(this.#root, path);
      const stats = lstatSync(file);
      if (stats.isSymbolicLink()) return { mode: MODE.link, content: readlinkSync(file, "buffer") };
      if (!stats.isFile()) return undefined;
      if (stats.size > LIMITS.patchBytes) throw unsupported([path], TOO_LARGE);
      const handle = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
      try {
        return { mode: fileModeOf(stats.mode), content: readFileSync(handle) };
      } finally {
        closeSync(handle);
      }
    } catch (error) {
      if (errnoOf(error) === "EACCES") throw unsupported([path], "its owner may not read it. Make it readable.");
      if (errnoOf(error) === "ENAMETOOLONG") throw unsupported([path], "the path is too long. Shorten it.");
      throw error;
    }
  }
}

/** Writes a new file or link, and the folders above it. */
export function placeFile(root: string, path: RawPath, { mode, content }: Content): void {
  mkdirSync(onDisk(root, parentOf(path)), { recursive: true });
  if (mode === MODE.link) symlinkSync(content, onDisk(root, path));
  else writeFileSync(onDisk(root, path), content, { flag: "wx", mode: mode === MODE.program ? 0o777 : 0o666 });
}
