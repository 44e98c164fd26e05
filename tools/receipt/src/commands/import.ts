import { command } from "@sealane/stage";
import {
  auditObjects,
  Ledger,
  openBundle,
  openLedger,
  refuseFindings,
  type ReplayedLedger,
  trustedKeys,
} from "@sealane/store";
import { Merger } from "../sharing/merge.ts";

export const importBundles = command({
  usage: "import <bundles..>",
  summary: "Verify other states' bundles, and bring their receipts into this ledger",
  examples: [["$0 import --key nodes.pub shard-*.tar", "Merge the shards of a batch"]],
  positionals: { bundles: { type: "string", array: true, demandOption: true, describe: "Files from receipt export" } },
  options: {
    key: { type: "string", array: true, describe: "A file of trusted public keys [your own key]" },
  },
  async run(args, session) {
    const { signal } = session;
    const state = (await session.state()).create();
    const trust = { keys: trustedKeys(args.key), areKeysNamed: true };

    // Nothing is written unless every bundle holds.
    const sources: [string, ReplayedLedger][] = [];
    for (const bundle of args.bundles) {
      const source = await openBundle(bundle, state.scratch.make(), trust, signal);
      refuseFindings(source.findings, bundle);
      refuseFindings(await auditObjects(source, signal), bundle);
      sources.push([bundle, source]);
    }

    const results = await new Ledger(state).write(async (writer) => {
      await writer.recover();
      const merger = new Merger(openLedger(state), writer);
      const merged: object[] = [];
      for (const [bundle, source] of sources)
        merged.push({ ok: true, bundle, ...(await merger.merge(source, signal)) });
      return merged;
    }, signal);
    for (const result of results) await session.write(result);
    return 0;
  },
});
