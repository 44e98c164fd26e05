import { closeSync, createReadStream, openSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { clip, errnoOf, LIMITS, messageOf, MIB, problemOf, SealaneError } from "@sealane/records";
import { Parser, type ReadEntry } from "tar";
import { auditChain, type ReplayedLedger, type Trust } from "../audit/chain-audit.ts";
import { ANCHOR_BYTES, parseAnchor, readAnchorFile } from "../ledger/anchor.ts";
import { LEDGER_NAME, LedgerFile } from "../ledger/file.ts";
import { State } from "../state.ts";
import { BundledObjects } from "./objects.ts";
import { ANCHOR_NAME } from "./pack.ts";

const BUNDLE_BYTES = 16 * 1024 * MIB;
const BUNDLE_MEMBERS = 2_000_000;
const NAME_TWICE = "it holds one name twice";

// Nothing else is written, so no name can lead out of the folder.
const MEMBERS = [
  { name: /^objects\/[0-9a-f]{64}$/, maxBytes: LIMITS.objectBytes },
  { name: /^ledger\.ndjson$/, maxBytes: BUNDLE_BYTES },
  { name: /^anchor\.json$/, maxBytes: ANCHOR_BYTES },
];

/** Unpacks a bundle into an empty folder, and replays its ledger against the anchor that it brings. */
export async function openBundle(
  path: string,
  folder: string,
  trust: Trust,
  signal: AbortSignal,
): Promise<ReplayedLedger> {
  const objects = new BundledObjects(folder);
  await unpack(path, folder, objects, signal);
  const signed = readAnchorFile(join(folder, ANCHOR_NAME));
  const [anchor, size] = [parseAnchor(signed), new LedgerFile(folder).size()];
  if (!anchor || size === undefined) throw invalid(path, `it lacks ${LEDGER_NAME} or an intact ${ANCHOR_NAME}`);
  return auditChain(new State(folder, [], objects), {
    ...trust,
    position: { signed, anchor, size, unfinished: undefined },
  });
}

async function unpack(path: string, folder: string, objects: BundledObjects, signal: AbortSignal): Promise<void> {
  const left = { bytes: BUNDLE_BYTES, members: BUNDLE_MEMBERS };
  const parser = new Parser({ strict: true });
  const input = createReadStream(path, { signal });
  const parsed = new Promise<void>((resolve, reject) => {
    const guarded =
      <Value>(work: (value: Value) => void) =>
      (value: Value): void => {
        try {
          work(value);
        } catch (error) {
          parser.abort(error as Error);
        }
      };
    const take = (member: ReadEntry): void => {
      const name = admit(member, left);
      if (name === undefined) return void member.resume();
      member.on("data", guarded(writerOf(member, name, folder, objects)));
    };
    parser.on("entry", guarded(take)).on(
      "ignoredEntry",
      guarded((member: ReadEntry) => admit(member, left)),
    );
    parser.on("abort", reject).on("error", reject).on("end", resolve);
    input.on("error", reject).pipe(parser);
  });
  try {
    await parsed;
  } catch (error) {
    signal.throwIfAborted();
    if (problemOf(error).code === "storage_failed") throw error;
    if (errnoOf(error) === "ENOENT") throw new SealaneError("invalid_usage", `There is no bundle ${path}.`);
    throw invalid(path, errnoOf(error) === "EEXIST" ? NAME_TWICE : messageOf(error));
  } finally {
    input.destroy();
    objects.endWriting();
  }
}

function writerOf(member: ReadEntry, name: string, folder: string, objects: BundledObjects): (chunk: Buffer) => void {
  if (name.startsWith("objects/")) {
    if (!objects.begin(basename(name), member.size)) throw new Error(NAME_TWICE);
    return (chunk) => objects.append(chunk);
  }
  const fd = openSync(join(folder, name), "wx", 0o600);
  member.on("end", () => closeSync(fd));
  return (chunk) => writeFileSync(fd, chunk);
}

/** The member's name, or undefined for a folder, which tar adds when someone packs a bundle again. */
function admit({ path, type, size }: ReadEntry, left: { bytes: number; members: number }): string | undefined {
  const name = path.replace(/^\.\//, "");
  [left.bytes, left.members] = [left.bytes - size, left.members - 1];
  if (left.bytes < 0 || left.members < 0) {
    throw new Error(`it holds more than ${BUNDLE_BYTES / MIB} MiB or ${BUNDLE_MEMBERS} files`);
  }
  if (type === "Directory" && /^(objects\/?)?$/.test(name)) return undefined;
  const known = MEMBERS.find((each) => each.name.test(name));
  if (type !== "File" || !known) throw new Error(`${JSON.stringify(clip(path, 100))} (${type}) has no place in it`);
  if (size > known.maxBytes) throw new Error(`${name} is larger than ${known.maxBytes / MIB} MiB`);
  return name;
}

function invalid(path: string, cause: string): SealaneError {
  return new SealaneError(
    "bundle_invalid",
    `${path} is no usable bundle: ${cause}. Make it again with \`receipt export\`.`,
  );
}
