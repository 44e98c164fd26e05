import type { Policy } from "@sealane/records";
import { Refusal } from "./refusal.ts";

// The one status at which Codex, Claude Code and opencode all stop at once.
const SPENT_STATUS = 400;

export class Budget {
  isExceeded = false;
  readonly #limits: Policy["budget"];
  readonly #onSpent: (() => void) | undefined;
  #requests = 0;
  #tokens = 0;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(limits: Policy["budget"], onSpent?: () => void) {
    this.#limits = limits;
    this.#onSpent = onSpent;
  }

  /**
   * Runs a request, which returns the tokens that it cost. That is known only when it ends, so under a token budget
   * requests take turns. Otherwise any number of them could start on the last token.
   */
  spend(request: () => Promise<number>, isWanted: () => boolean): Promise<void> {
    const run = async (): Promise<void> => {
      if (!isWanted()) return;
      this.#admit();
      const tokens = await request();
      this.#tokens += tokens;
    };
    if (this.#limits.max_tokens === undefined) return run();
    const turn = this.#queue.then(run);
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  #admit(): void {
    const { max_requests, max_tokens = Infinity } = this.#limits;
    if (this.#requests < max_requests && this.#tokens < max_tokens) return void this.#requests++;
    if (!this.isExceeded && this.#onSpent) setImmediate(this.#onSpent);
    this.isExceeded = true;
    throw new Refusal(
      SPENT_STATUS,
      `budget_exceeded: the job's budget.${this.#requests < max_requests ? "max_tokens" : "max_requests"} is spent`,
    );
  }
}
