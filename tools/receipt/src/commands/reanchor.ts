import { SealaneError } from "@sealane/records";
import { command } from "@sealane/stage";
import { reanchor as moveAnchor, trustedKeys } from "@sealane/store";

const REASON_LENGTH = 2000;

export const reanchor = command({
  usage: "reanchor",
  summary: "Accept the ledger as it is after a restore, move, deletion or change of key, and record that",
  examples: [['$0 reanchor --reason "Restored from the backup"', "Go on from a restored state"]],
  options: {
    reason: { type: "string", demandOption: true, describe: "Why, for the ledger" },
    key: { type: "string", array: true, describe: "The public key that signed the ledger so far" },
    discard: { type: "boolean", describe: "Set aside the lines from the first damaged or untrusted one on" },
  },
  async run({ reason, key, discard = false }, session) {
    if (!reason.trim() || reason.length > REASON_LENGTH) {
      throw new SealaneError("invalid_usage", `--reason takes from 1 to ${REASON_LENGTH} characters.`);
    }
    const options = { reason, formerKeys: trustedKeys(key), discard, signal: session.signal };
    const result = await moveAnchor((await session.state()).create(), options);
    if (!result) session.note("The ledger agrees with its anchor, so nothing was changed.");
    await session.write({ ok: true, reanchored: result !== undefined, ...result });
    return 0;
  },
});
