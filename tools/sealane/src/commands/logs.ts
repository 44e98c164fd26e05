import { setTimeout as sleep } from "node:timers/promises";
import { type Chain, failureOf, printable, SealaneError } from "@sealane/records";
import { command, isRunning, journalFiles, liveLogFile, PipelineView, type Session, Tail } from "@sealane/stage";
import { evidenceOf, latestReceipts, loadChain, openLedger, type State } from "@sealane/store";

const POLL_MS = 200;

interface Sighting {
  journal: string;
  view: PipelineView;
}

// Much that runs under a pseudo-terminal ends its lines so.
const readable = (text: string): string => printable(text.replaceAll("\r\n", "\n"));

function isUnderWay({ journal, view }: Sighting, id: string): boolean {
  const job = view.refresh().jobs.get(id);
  return job !== undefined && ["waiting", "running"].includes(view.statusOf(job)) && isRunning(journal);
}

/** Returns whether the job had written anything. */
async function printLive(sighting: Sighting, id: string, follow: boolean, session: Session): Promise<boolean> {
  const tail = new Tail(liveLogFile(sighting.journal, id));
  const decoder = new TextDecoder();
  let hasPrinted = false;
  for (;;) {
    const goesOn = follow && !session.signal.aborted && isUnderWay(sighting, id);
    const added = tail.read();
    hasPrinted ||= added.length > 0;
    await session.print(readable(decoder.decode(added, { stream: true })));
    if (!goesOn) return hasPrinted;
    await sleep(POLL_MS);
  }
}

async function printStored({ blocks }: Chain, state: State, session: Session): Promise<void> {
  for (const block of Object.values(blocks)) {
    const log = "log" in block && block.log ? readable(state.objects.get(block.log).toString()) : undefined;
    if (log === undefined && !block.code) continue;
    session.note(`${block.stage}: ${block.code ? `${block.code}: ${block.message}` : block.status}`, "bold");
    if (log) await session.print(log.endsWith("\n") ? log : `${log}\n`);
  }
}

/** A job that has not reached receipt is known only to its journal. One that was merely probed has nothing to show. */
function latestChainOf(state: State, sightings: Sighting[], id: string): Chain | undefined {
  const block = sightings.map(({ view }) => view.refresh().jobs.get(id)?.block).find(Boolean);
  const chain = block && loadChain(state.objects, block);
  if (chain && (chain.blocks.dispatch || failureOf(chain.blocks))) return chain;
  const ledger = openLedger(state);
  const receipt = [...latestReceipts(ledger)].findLast(({ entry }) => entry.id === id);
  return receipt && evidenceOf(ledger, receipt).chain;
}

export const logsCommand = command({
  usage: "logs <id>",
  summary: "Print what a job's agent and tests wrote, with control characters spelled out",
  examples: [["sealane logs fix-range -f", "Follow a running job from another shell"]],
  positionals: { id: { type: "string", demandOption: true, describe: "The job" } },
  options: { follow: { type: "boolean", alias: "f", default: false, describe: "Keep printing until the job ends" } },
  async run({ id, follow }, session) {
    const state = await session.state();
    const sightings = journalFiles(state).map((journal) => ({ journal, view: new PipelineView(journal) }));
    const live = sightings.find((sighting) => isUnderWay(sighting, id));
    if (live) {
      const hasPrinted = await printLive(live, id, follow, session);
      if (!hasPrinted && !follow) session.note(`${id} has written nothing yet. -f waits for it.`);
      if (hasPrinted || !follow || session.signal.aborted) return 0;
    }

    const chain = latestChainOf(state, sightings, id);
    if (!chain) throw new SealaneError("invalid_usage", `No job "${id}" has run in ${state.root}. See sealane status.`);
    await printStored(chain, state, session);
    return 0;
  },
});
