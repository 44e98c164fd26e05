import {
  chmodSync,
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readlinkSync,
  readSync,
  rmSync,
  utimesSync,
  writeSync,
} from "node:fs";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type HeldKey, MIB, SealaneError, spellingsOf } from "@sealane/records";

/** Values such as `password`, which packages hold for reasons of their own. */
const PLAIN_WORD = /^([A-Z]?[a-z]{1,14}|\d{1,9})$/;

interface Needle {
  variable: string;
  bytes: Buffer;
  isPlainWord: boolean;
}

/** Overwrites every credential's value in a layer's files, and removes entries that hold one in their name or link. */
export async function removeCredentials(layer: string, keys: readonly HeldKey[], signal: AbortSignal): Promise<void> {
  const needles = keys.flatMap(({ name: variable, value }) =>
    spellingsOf(value).map((form) => ({ variable, bytes: Buffer.from(form), isPlainWord: PLAIN_WORD.test(value) })),
  );
  if (needles.length === 0) return;
  const window = Buffer.alloc(MIB);
  const overlap = Math.max(...needles.map(({ bytes }) => bytes.length));

  const find = (content: Buffer, path: Buffer): { at: number; length: number }[] =>
    needles.flatMap((needle) => {
      const found = [];
      for (let at = content.indexOf(needle.bytes); at >= 0; at = content.indexOf(needle.bytes, at + 1)) {
        if (needle.isPlainWord) throw tooPlain(needle, path.subarray(Buffer.byteLength(layer) + 1));
        found.push({ at, length: needle.bytes.length });
      }
      return found;
    });

  const cleanFile = async (path: Buffer): Promise<void> => {
    const { mode, size, atime, mtime } = lstatSync(path);
    const isLocked = (mode & 0o600) !== 0o600;
    if (isLocked) chmodSync(path, mode | 0o600);
    const fd = openSync(path, "r+");
    try {
      for (let start = 0; start < size; start += window.length - overlap) {
        if (start > 0) await pause();
        const found = find(window.subarray(0, readSync(fd, window, 0, window.length, start)), path);
        // A letter, so that the JSON, YAML or URL around it still parses.
        for (const { at, length } of found) writeSync(fd, "x".repeat(length), start + at);
        // Builds compare times, so a blanked file must not look newer than what was made from it.
        if (found.length > 0) utimesSync(path, atime, mtime);
      }
    } finally {
      closeSync(fd);
    }
    if (isLocked) chmodSync(path, mode);
  };

  const pause = (): Promise<void> => yieldToOthers(undefined, { signal });

  const cleanFolder = async (folder: Buffer): Promise<void> => {
    await pause();
    chmodSync(folder, lstatSync(folder).mode | 0o700);
    for (const entry of readdirSync(folder, { withFileTypes: true, encoding: "buffer" })) {
      const path = Buffer.concat([folder, Buffer.from("/"), entry.name]);
      const names = entry.isSymbolicLink() ? [entry.name, readlinkSync(path, "buffer")] : [entry.name];
      if (names.some((name) => find(name, folder).length > 0)) rmSync(path, { recursive: true });
      else if (entry.isDirectory()) await cleanFolder(path);
      else if (entry.isFile()) await cleanFile(path);
    }
  };
  await cleanFolder(Buffer.from(layer));
}

function tooPlain({ variable }: Needle, path: Buffer): SealaneError {
  return new SealaneError(
    "setup_failed",
    `setup.env: the value of ${variable} is a plain word, and ${path.toString()} holds it. Blanking it could damage ` +
      "what setup installed, and leaving it could leak it. If it is no secret, set it in setup.command or sandbox.env.",
  );
}
