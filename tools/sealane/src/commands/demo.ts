import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { command } from "@sealane/stage";
import { removeFolder } from "@sealane/store";

export const demoCommand = command({
  usage: "demo",
  summary: "Run four scripted agents on a throwaway repository. It needs no key, network or agent CLI",
  examples: [["sealane demo --keep", "Keep the folder, to look at the jobs and the evidence"]],
  options: { keep: { type: "boolean", describe: "Keep the demo's folder" } },
  async run({ keep }, session) {
    const [{ buildSet }, { play }] = await Promise.all([import("../demo/set.ts"), import("../demo/play.ts")]);
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "sealane-demo-")));
    try {
      const set = await buildSet(folder, session.signal);
      await play(set, folder, (text) => session.print(text)).finally(set.close);
      return 0;
    } finally {
      if (keep) session.note(`The demo's files are in ${folder}.`);
      else removeFolder(folder);
    }
  },
});
