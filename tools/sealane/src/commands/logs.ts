import { setTimeout as sleep } from "node:timers/promises";
import { type Chain, printable, SealaneError } from "@sealane/records";
import { command, isRunning, journalFolders, liveLogFile, PipelineView, type Session, Tail } from "@sealane/stage";
import { evidenceOf, latestReceipts, loadChain, openLedger, type State } from "@sealane/store";

const POLL_MS = 200;

interface Sighting {
  folder: string;
  view: PipelineView;
}

function isUnderWay({ folder, view }: Sighting, id: string): boolean {
  const job = view.refresh().jobs.get(id);
  return job !== undefined && ["waiting", "running"].includes(view.statusOf(job)) && isRunning(folder);
}

async function printLive(sighting: Sighting, id: string, follow: boolean, session: Session): Promise<boolean> {
  const tail = new Tail(liveLogFile(sighting.folder, id));
  const decoder = new TextDecoder();
  let hasPrinted = false;
  for (;;) {
    const goesOn = follow && isUnderWay(sighting, id);
    const added = tail.read();
    hasPrinted ||= added.length > 0;
    await session.print(printable(decoder.decode(added, { stream: true })));
    if (!goesOn) return hasPrinted;
    await sleep(POLL_MS, undefined, { signal: session.signal });
  }
}

async function printStored({ blocks }: Chain, state: State, session: Session): Promise<void> {
  for (const block of [blocks.dispatch, blocks.grade]) {
    if (!block || block.status === "skipped") continue;
    session.note(`${block.stage}: ${block.code ?? block.status}`, "bold");
    if (block.log) await session.print(printable(state.objects.get(block.log).toString()));
  }
}

function latestChainOf(state: State, id: string): Chain | undefined {
  const ledger = openLedger(state);
  const receipt = [...latestReceipts(ledger)].findLast(({ entry }) => entry.id === id);
  return receipt && evidenceOf(ledger, receipt).chain;
}

export const logsCommand = command({
  usage: "logs <id>",
  summary: "Print what a job's agent and tests wrote, with control characters spelled out",
  examples: [["sealane logs fix-range -f", "Follow a running job from another shell"]],
  positionals: { id: { type: "string", demandOption: true } },
  options: { follow: { type: "boolean", alias: "f", default: false, describe: "Keep printing until the job ends" } },
  async run({ id, follow }, session) {
    const state = await session.state();
    const sightings = journalFolders(state).map((folder) => ({ folder, view: new PipelineView(folder) }));
    const live = sightings.find((sighting) => isUnderWay(sighting, id));
    if (live && ((await printLive(live, id, follow, session)) || !follow)) return 0;

    // A job that has not reached receipt is known only to its journal.
    const block = sightings.map(({ view }) => view.refresh().jobs.get(id)?.block).find(Boolean);
    const chain = block ? loadChain(state.objects, block) : latestChainOf(state, id);
    if (!chain) throw new SealaneError("invalid_usage", `${state.root} knows no job "${id}". See sealane status.`);
    await printStored(chain, state, session);
    return 0;
  },
});
