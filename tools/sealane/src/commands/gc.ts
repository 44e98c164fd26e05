import { SealaneError } from "@sealane/records";
import { command } from "@sealane/stage";
import { collectGarbage } from "@sealane/store";

export const gcCommand = command({
  usage: "gc",
  summary: "Free the cache and abandoned workspaces, sparing running jobs",
  examples: [
    ["$0 gc", "Free snapshots, setup layers and what killed tools left"],
    ["$0 gc --prune-logs 90", "Also delete logs older than 90 days, and record that in the ledger"],
  ],
  options: {
    all: { type: "boolean", describe: "Also forget agents' results, so that a rerun costs tokens again" },
    "prune-logs": {
      type: "string",
      describe: "Delete logs and cached results older than this many days",
    },
  },
  async run({ all = false, "prune-logs": days }, session) {
    if (days !== undefined && !/^\d+(\.\d+)?$/.test(days)) {
      throw new SealaneError("invalid_usage", "--prune-logs takes a number of days, such as 90.");
    }
    const options = { all, pruneLogsAfterDays: days === undefined ? undefined : Number(days), signal: session.signal };
    await session.write({ ok: true, ...(await collectGarbage(await session.state(), options)) });
    return 0;
  },
});
