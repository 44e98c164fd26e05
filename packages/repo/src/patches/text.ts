import { rawOf, type RawPath } from "@sealane/records";

const FILE_START = /(?<=\n)(?=diff |--- [^\n]*\n\+\+\+ [^\n]*\n@@ -)/;
const CONTENT_END = /^((?!--- |\+\+\+ )[ +-][^\n]*)\n(?!\\ )/gm;

/** A patch as git wants it, however it was saved, with one character a byte. */
export function textOfPatch(patch: Uint8Array, hasCrlf: (name: RawPath) => boolean): string {
  const saved = Buffer.from(patch.buffer, patch.byteOffset, patch.length);
  // PowerShell's > writes UTF-16.
  const utf8 = saved[0] === 0xff && saved[1] === 0xfe ? Buffer.from(saved.toString("utf16le")) : saved;
  const text = rawOf(utf8).replace(/^\xef\xbb\xbf/, "");
  // Editors and shells trim the last line's end, and the blank line that closes a binary patch.
  if (!text.includes("\r\n") || /(?<!\r)\n(?!$)/.test(text)) return `${text}\n\n`;

  // Every line ends in CRLF, so an editor did that. Only a file that has CRLF keeps it in its own lines.
  const parts = `${text.replace(/\r?\n?$/, "")}\n`.replaceAll("\r\n", "\n").split(FILE_START);
  const needsCrlf = (part: string): boolean => !part.includes("\r") && headersOf(part).pairs.flat().some(hasCrlf);
  return `${parts.map((part) => (needsCrlf(part) ? part.replace(CONTENT_END, "$1\r\n") : part)).join("")}\n`;
}

// Only git's own escapes. An octal one above 377 would be no byte.
const QUOTED = String.raw`"(?:[^"\\\n]|\\[abfnrtv"\\]|\\[0-3][0-7]{2})*"`;
const QUOTED_START = new RegExp(`^${QUOTED}`);
const GIT_HEADER = /\ndiff --git ([^\n]+)/g;
const QUOTED_PAIR = new RegExp(`^(${QUOTED}) (.+)$|^([^"]+) (${QUOTED})$`, "s");
const MOVE_HEADER = /\n(?:rename|copy) (?:from|to) ([^\n]+)/g;
const PLAIN_HEADER = /\n--- ([^\t\n]+)[^\n]*\n\+\+\+ ([^\t\n]+)[^\n]*(?=\n@@ -)/g;
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Like git, it takes a name that is wrongly quoted as it stands. */
function unquote(name: string): RawPath {
  const [quoted] = QUOTED_START.exec(name) ?? [];
  if (!quoted) return name;
  return quoted
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

/** The two names of a `diff --git` line. They may have spaces, but are equally long. */
export const halvesOf = (names: string): string[] => [
  names.slice(0, names.length >> 1),
  names.slice((names.length >> 1) + 1),
];

export const withoutPrefix = (name: RawPath): RawPath => name.slice(name.indexOf("/") + 1);

export interface Headers {
  /** The old and the new name of each file, with any prefix such as a/ and b/. */
  pairs: RawPath[][];
  /** Both ends of renames and copies, which have no prefix. */
  moved: RawPath[];
}

/** A quick look at which files a patch names. It may be wrong about a strange patch, so git has the last word. */
export function headersOf(patch: string): Headers {
  const text = `\n${patch}`;
  const gitPairs = [...text.matchAll(GIT_HEADER)].map(
    ([, names = ""]) => QUOTED_PAIR.exec(names)?.slice(1).filter(Boolean) ?? halvesOf(names),
  );
  const plainPairs = [...text.matchAll(PLAIN_HEADER)].map((found) =>
    found.slice(1).filter((name) => name !== "/dev/null"),
  );
  return {
    pairs: [...gitPairs, ...plainPairs].map((pair) => pair.map(unquote)),
    moved: [...text.matchAll(MOVE_HEADER)].map(([, name = ""]) => unquote(name)),
  };
}
