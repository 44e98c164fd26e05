import { randomUUID } from "node:crypto";
import { createWriteStream, renameSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { errnoOf, MIB, SealaneError } from "@sealane/records";
import { command } from "@sealane/stage";
import { ensureSigningKey, makeDurable, openAuditedLedger, packBundle, refuseFindings } from "@sealane/store";
import { selectLatest } from "../select.ts";
import { attestations } from "../sharing/intoto.ts";

type Parts = Iterable<string> | AsyncIterable<Buffer>;

export const exportEvidence = command({
  usage: "export",
  summary: "Write the evidence as a tar bundle, or as signed in-toto statements",
  examples: [
    ["$0 export > evidence.tar", "Make a bundle for doctor --bundle or receipt import"],
    ["$0 export --format intoto --id fix > fix.intoto.json", "Attest one job, for cosign"],
  ],
  options: {
    format: { choices: ["tar", "intoto"], default: "tar", describe: "What to write" },
    output: {
      type: "string",
      alias: "o",
      describe: "A file that appears whole or not at all [stdout]",
    },
    id: { type: "string", array: true, describe: "With intoto: only this job; may be repeated" },
  },
  async run({ format, output = "-", id }, session) {
    if (format === "tar" && id)
      throw new SealaneError("invalid_usage", "A bundle holds the whole ledger. --id is for --format intoto.");
    if (format === "tar" && output === "-" && process.stdout.isTTY) {
      throw new SealaneError("invalid_usage", "A bundle is a tar file. Redirect stdout, or give --output FILE.");
    }
    const ledger = await openAuditedLedger(await session.state(), session.signal);
    refuseFindings(ledger.findings);
    const parts =
      format === "tar" ? packBundle(ledger) : attestations(ledger, selectLatest(ledger, id), await ensureSigningKey());
    if (output === "-") await pipeline(parts, process.stdout, { signal: session.signal, end: false });
    else await writeWhole(output, parts, session.signal);
    return 0;
  },
});

// A node that dies while it exports must not leave half a bundle for the merge.
async function writeWhole(path: string, parts: Parts, signal: AbortSignal): Promise<void> {
  if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
    throw new SealaneError("invalid_usage", `--output: ${path} is not a plain file. Name one, or redirect stdout.`);
  }
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await pipeline(parts, createWriteStream(partial, { flags: "wx", highWaterMark: MIB }), { signal });
    await makeDurable([partial]);
    renameSync(partial, path);
    await makeDurable([dirname(path)]);
  } catch (error) {
    rmSync(partial, { force: true });
    throw errnoOf(error) === "ENOENT"
      ? new SealaneError("invalid_usage", `--output: there is no folder ${dirname(path)}.`)
      : error;
  }
}
