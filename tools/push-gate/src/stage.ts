import { type Fields, problemOf, SealaneError } from "@sealane/records";
import type { Trees } from "@sealane/repo";
import type { Outcome, Stage, StageInput } from "@sealane/stage";
import { checkReceipt } from "@sealane/store";
import memoize from "memoize";
import { commitObjectOf, messageOf } from "./commit/commit-text.ts";
import { pullRequestOf } from "./commit/pull-request.ts";
import { Gate, type OpenBase } from "./gate.ts";
import { Connection } from "./remote/connection.ts";
import { deliver } from "./remote/destination.ts";
import { locateRemote } from "./remote/locate.ts";

export interface PushOptions {
  /** `.`, a remote's name or an address. Without it the commit is only checked. */
  remote?: string | undefined;
  /** A clone that stands in for the job's repository. */
  repo?: string | undefined;
  /** Absolute paths of files that count as Sealane's own, such as the original of a job file that was copied. */
  protect?: string[] | undefined;
}

type Input = StageInput<"push">;

export function pushStage(options: PushOptions = {}): Stage<"push"> {
  let pusher: Pusher | undefined;
  return {
    name: "push",
    run: (input) => (pusher ??= new Pusher(new Gate(input.state, options.protect), options)).run(input),
  };
}

class Pusher {
  readonly #gate: Gate;
  readonly #options: PushOptions;
  readonly #locate = memoize(locateRemote, { cacheKey: ([, repo]) => repo });

  constructor(gate: Gate, options: PushOptions) {
    this.#gate = gate;
    this.#options = options;
  }

  async run(input: Input): Promise<Outcome<"push">> {
    const { job, chain, state } = input;
    checkReceipt(this.#gate.ledger, chain);
    if (job.role === "reviewer") return { fields: { commit: null, branch: null, findings: [], pushed: false } };
    const base = await this.#gate.openBase(job, this.#options.repo ?? job.repo);
    return state.scratch.use((folder) => this.#checkAndPush(input, base, base.fetched.layer(folder)));
  }

  async #checkAndPush(input: Input, base: OpenBase, trees: Trees): Promise<Outcome<"push">> {
    const { job, blocks, state } = input;
    const tree = await rebuildTree(input, trees);
    const message = messageOf(job, job.prompt ? state.objects.get(job.prompt).toString() : "", blocks);
    const commitObject = commitObjectOf(job, message, blocks);
    const commit = trees.commit(commitObject);

    const { findings, problem, secrets, missingKeys } = await this.#gate.inspect(input, base, {
      trees,
      tree,
      commitObject,
    });
    const checked = { commit, branch: job.branch, findings, pushed: false };
    if (problem) return { fields: checked, problem };

    // dispatch has searched the change for each variable that it passed in, and a gateway's key enters no sandbox.
    const keysNotSearched = missingKeys.filter((name) => !blocks.dispatch.keys_searched?.includes(name));
    const fields = {
      ...checked,
      ...(await pullRequestOf(job, message, blocks, secrets)),
      ...(keysNotSearched.length > 0 && { keys_not_searched: keysNotSearched }),
    };
    const { remote } = this.#options;
    if (remote === undefined) {
      input.note(`${commit} may go to ${job.branch}. Nothing was pushed: pass --push REMOTE.`);
      return { fields };
    }
    return this.#push(input, base, trees, commit, remote).then(
      (pushed) => ({ fields: { ...fields, ...pushed } }),
      (error: unknown) => ({ fields: checked, problem: problemOf(error) }),
    );
  }

  async #push(
    input: Input,
    base: OpenBase,
    trees: Trees,
    commit: string,
    remote: string,
  ): Promise<Partial<Fields<"push">>> {
    const { job, blocks, state, signal } = input;
    const { repo, fetched } = base;
    const connection = new Connection(await this.#locate(remote, repo), job.push.timeout_s, signal);
    const delivery = { connection, fetched, branch: job.branch, tree: blocks.dispatch.tree, isOwnRepo: remote === "." };
    const delivered = await deliver(delivery, commit, trees);

    // A rerun adds no line, unless the run that pushed died before it wrote one.
    const push = { commit: delivered.commit, branch: job.branch, remote: connection.address.shown };
    const recorded = { kind: "push", inputs: push };
    if (delivered.pushed || !state.cache.get(recorded)) {
      await this.#gate.ledger.append({ kind: "push", id: job.id, receipt: blocks.receipt.hash, ...push });
      state.cache.set(recorded, true);
    }
    return { ...delivered, remote: push.remote };
  }
}

async function rebuildTree({ state, blocks: { dispatch } }: Input, trees: Trees): Promise<string> {
  const tree = await trees.apply(trees.base.tree, state.objects.get(dispatch.patch));
  if (tree === dispatch.tree) return tree;
  throw new SealaneError(
    "tree_mismatch",
    `The base and the patch give the tree ${tree}, but ${dispatch.tree} was verified. Run the job again with --fresh.`,
  );
}
