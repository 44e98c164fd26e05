import { bytesOf, clip, type Digest, formatCount, rawOf } from "@sealane/records";
import { headersOf, textOfPath, withoutPrefix } from "@sealane/repo";
import { type Content, markup, type Markup } from "../markup.ts";
import { counted } from "../words.ts";
import { fitting } from "./parts.ts";

const LINE_LENGTH = 400;
const LONGEST_OPEN_FILE = 200;
const HEADER_LENGTH = 20_000;
const LEAST_ROOM_FOR_A_FILE = 4000;
const NOTES = /^(?:new file|deleted file|new mode \d+|GIT binary patch)|(?<=^new file mode )1(?:20000|00755)/gm;
const NOTE_NAMES: Record<string, string> = { "GIT binary patch": "binary", "120000": "link", "100755": "executable" };

/** As much of a patch as fits. Files share the room, so that one huge file hides no other. */
export function diffView(patch: Buffer, digest: Digest, room: number): Content {
  if (patch.length === 0) return undefined;
  // A line of a hunk starts with a sign or a space, so no content can pose as a header.
  const files = rawOf(patch).split(/\n(?=diff --git )/);
  const share = Math.min(room / 2, Math.max(LEAST_ROOM_FOR_A_FILE, room / files.length / 1.25));
  const shown = fitting(files, room, (file) => fileView(file, share));
  const rest = files.length - shown.length;
  return markup`<h3>Change <b>${counted(files.length, "file")}</b></h3>${shown}<p class="note">${rest > 0 && `${counted(rest, "more file")} not shown. `}The whole patch: <code>receipt cat ${digest}</code></p>`;
}

function fileView(file: string, room: number): Markup {
  const start = file.indexOf("\n@@ -");
  const [header, body] = start === -1 ? [file.slice(0, HEADER_LENGTH), ""] : [file.slice(0, start), file.slice(start)];
  const name = textOfPath(withoutPrefix(headersOf(header).pairs[0]?.at(-1) ?? ""));
  const notes = (header.match(NOTES) ?? []).map((note) => markup`<i>${NOTE_NAMES[note] ?? note}</i>`);
  const text = body.replace(/\n$/, "");
  const [added = 0, removed = 0, all = 0] = ["\n+", "\n-", "\n"].map((mark) => occurrences(text, mark));
  const lines = fitting(numbered(text), room, (line) => line);
  const rest = all > lines.length && markup`<p class="hunk">${counted(all - lines.length, "more line")} not shown</p>`;
  return markup`<details class="file"${all <= LONGEST_OPEN_FILE && markup` open`}><summary><code>${clip(name, LINE_LENGTH)}</code>${notes}${all > 0 && markup`<span class="number"><ins>+${formatCount(added)}</ins> <del>−${formatCount(removed)}</del></span>`}</summary><div class="lines">${lines}${rest}</div></details>`;
}

/** Each line with its number in the new file, or in the old one if it was removed. */
function* numbered(hunks: string): Generator<Markup> {
  let [before, after] = [0, 0];
  for (const [, raw = ""] of hunks.matchAll(/\n([^\n]*)/g)) {
    const line = clip(bytesOf(raw.slice(0, 4 * LINE_LENGTH + 4)).toString(), LINE_LENGTH).replace(/\r$/, "␍");
    const [, from, to] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
    if (to) [before, after] = [Number(from), Number(to)];
    if (line.startsWith("+")) yield markup`<p class="add" data-n="${after++}">${line}</p>`;
    else if (line.startsWith("-")) yield markup`<p class="cut" data-n="${before++}">${line}</p>`;
    else if (line.startsWith(" ")) {
      before += 1;
      yield markup`<p data-n="${after++}">${line}</p>`;
    } else yield markup`<p class="hunk">${line}</p>`;
  }
}

function occurrences(text: string, mark: string): number {
  let count = 0;
  for (let at = text.indexOf(mark); at !== -1; at = text.indexOf(mark, at + 1)) count += 1;
  return count;
}
