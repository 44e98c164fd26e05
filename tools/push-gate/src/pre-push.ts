import { text } from "node:stream/consumers";
import { type Chain, exitCodeFor, problemOf, SealaneError, throwIfAny } from "@sealane/records";
import { runGit, sourceAt } from "@sealane/repo";
import { command, openInput, type Session } from "@sealane/stage";
import { checkReceipt, type Ledger, loadChain } from "@sealane/store";
import { isTreeOnBase, receiptNamedBy } from "./commit/commit-text.ts";
import { Gate } from "./gate.ts";
import { parseAddress } from "./remote/address.ts";
import { Connection } from "./remote/connection.ts";
import { checkDestination } from "./remote/destination.ts";

/** One line of what git tells a pre-push hook. */
interface Update {
  source: string;
  commit: string;
  target: string;
}

const UPDATE = /^(.+) ([\da-f]{40,64}) (\S+) [\da-f]{40,64}$/;
const SEALANE_BRANCH = /^(refs\/heads\/)?sealane\//;

export const prePush = command({
  usage: "pre-push <remote> <url>",
  summary: "Serve as a git pre-push hook: let Sealane's branches leave only as they were verified",
  examples: [['exec push-gate pre-push "$@"', "The whole of .git/hooks/pre-push"]],
  positionals: {
    remote: { type: "string", demandOption: true, describe: "The remote's name, as git gives it" },
    url: { type: "string", demandOption: true, describe: "Its address, as git gives it" },
  },
  async run({ url }, session) {
    const lines = (await text(openInput("-", session.signal).bytes)).split("\n").filter(Boolean);
    const gate = new Gate(await session.state());
    let exitCode = 0;
    for (const update of lines.map(parseUpdate).filter(({ commit }) => !/^0+$/.test(commit))) {
      await checkUpdate(update, url, gate, session).catch((error: unknown) => {
        const { code, message } = problemOf(error);
        session.complain(`${update.target}: ${code}: ${message}`);
        exitCode = Math.max(exitCode, exitCodeFor(code));
      });
    }
    return exitCode;
  },
});

function parseUpdate(line: string): Update {
  const [, source, commit, target] = UPDATE.exec(line) ?? [];
  if (source && commit && target) return { source, commit, target };
  throw new SealaneError("invalid_usage", "pre-push reads the lines that git gives a pre-push hook, and no records.");
}

async function checkUpdate(
  { source, commit, target }: Update,
  url: string,
  gate: Gate,
  session: Session,
): Promise<void> {
  const repo = process.cwd();
  const commitObject = String(await runGit(["cat-file", "-p", commit], sourceAt(repo)));
  const chain = findChain(gate.ledger, receiptNamedBy(commitObject));
  const job = chain?.pinned?.job;
  const refs = [source, target];
  if (!refs.some((ref) => SEALANE_BRANCH.test(ref) || (job && ref === `refs/heads/${job.branch}`))) return;

  if (!chain || !job) {
    throw new SealaneError(
      "receipt_missing",
      `${commit} names no receipt in ${gate.ledger.state.root}. Push work of your own under another branch name.`,
    );
  }
  checkReceipt(gate.ledger, chain);
  const tree = chain.blocks.dispatch?.tree ?? "";
  if (job.role === "reviewer" || !isTreeOnBase(commitObject, tree, job.base)) {
    throw new SealaneError("tree_mismatch", `${commit} is not the verified tree on ${job.base}. Run the job again.`);
  }

  const { signal } = session;
  const base = await gate.openBase(job, repo);
  const { fetched } = base;
  const { problem } = await gate.inspect({ job, state: gate.ledger.state, signal }, base, {
    trees: fetched,
    tree,
    commitObject,
  });
  throwIfAny(problem);

  const connection = new Connection(parseAddress(url, repo), job.push.timeout_s, signal);
  await checkDestination({ connection, fetched, tree, branch: target.replace(/^refs\/heads\//, ""), isOwnRepo: false });
}

/** The chain that a ledger line names, with the line standing for its receipt block. */
function findChain(ledger: Ledger, hash: string | undefined): Chain | undefined {
  if (!hash) return undefined;
  for (const { entry, offset, hash: found } of ledger.file.lines(0, ledger.file.size() ?? 0)) {
    if (found !== hash || entry?.kind !== "receipt" || !entry.blocks.grade) continue;
    const { pinned, blocks } = loadChain(ledger.state.objects, entry.blocks.grade);
    const receipt = { seq: entry.seq, hash, offset, verified: entry.verified };
    return { pinned, blocks: { ...blocks, receipt } } as Chain;
  }
  return undefined;
}
