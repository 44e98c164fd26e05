import { LIMITS, type RawPath, SealaneError } from "@sealane/records";
import { gitFailure, tryGit } from "../git.ts";
import type { Entry } from "../objects/forest.ts";
import { hashObject, isFileMode, MODE } from "../objects/format.ts";
import type { ObjectStore } from "../objects/store.ts";
import { Workbench } from "../objects/workbench.ts";
import { joinWithNul } from "../paths.ts";
import { pointsTo, USES_LFS } from "../snapshot/lfs.ts";
import { type Content, placeFile, TOO_LARGE, unsupported } from "./files.ts";
import { mentions, type Rules } from "./rules.ts";

export interface Addition {
  path: RawPath;
  /** What git knew at this path before. */
  tracked: Entry | undefined;
  read(): Content | undefined;
}

/** Attributes that can change a file on its way in although it has no carriage return. */
const REWRITES = /\bident\b|working-tree-encoding/;

/** Stores files as `git add` would. Only those that an attribute could change go through git. */
export async function addFiles(
  objects: ObjectStore,
  attributes: Rules,
  additions: readonly Addition[],
): Promise<Entry[]> {
  const [rewrites, usesLfs] = [mentions(attributes, REWRITES), mentions(attributes, USES_LFS)];
  const entries: Entry[] = [];
  const converting: (Addition & Content)[] = [];
  let bytes = 0;
  for (const addition of additions) {
    const { path, tracked } = addition;
    const file = addition.read();
    if (!file)
      throw unsupported([path], "git cannot hold a pipe, socket or device. Remove it, or add it to .gitignore.");
    const { mode, content } = file;
    if (mode === MODE.link && /(^|\/)\.gitmodules$/i.test(path))
      throw unsupported([path], "git refuses a link of this name.");
    if (
      usesLfs &&
      tracked &&
      isFileMode(tracked.mode) &&
      isFileMode(mode) &&
      pointsTo(objects.read(tracked.oid), content)
    ) {
      entries.push({ path, mode, oid: tracked.oid });
      continue;
    }
    const isKnown = tracked !== undefined && tracked.oid === hashObject(objects.sample, "blob", content);
    if (!isKnown && (bytes += content.length) > LIMITS.patchBytes) throw unsupported([path], TOO_LARGE);
    if (attributes.size > 0 && isFileMode(mode) && (rewrites || content.includes("\r")))
      converting.push({ ...addition, ...file });
    else entries.push({ path, mode, oid: isKnown ? tracked.oid : objects.write("blob", content) });
  }
  return converting.length > 0 ? entries.concat(await convert(objects, attributes, converting)) : entries;
}

async function convert(
  objects: ObjectStore,
  attributes: Rules,
  files: readonly (Addition & Content)[],
): Promise<Entry[]> {
  // text=auto leaves a file's CRLF alone if the version in the index has it.
  const bench = new Workbench(
    objects,
    files.flatMap(({ tracked }) => tracked ?? []),
  );
  const staged = new Map([...attributes, ...files.map((file) => [file.path, file] as const)]);
  for (const [path, file] of staged) placeFile(bench.folder, path, file);
  const args = ["update-index", "--add", "-z", "--stdin"];
  const result = await tryGit(args, { ...bench.options, input: joinWithNul(files.map(({ path }) => path)) });
  if (result.exitCode === 0) return bench.entries();
  if (!/encod|BOM/.test(result.stderr)) throw gitFailure(args, result);
  throw new SealaneError(
    "unsupported_change",
    `A file is not in the encoding that .gitattributes gives it: ${result.stderr}`,
  );
}
