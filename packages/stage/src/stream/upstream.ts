import type { Problem } from "@sealane/records";
import { hasFinished, type State } from "@sealane/store";

/** Tracks which runs wrote this tool's input, to learn at its end whether they finished or died. */
export class Upstream {
  readonly #runs = new Set<string>();

  saw(record: Record<string, unknown>): void {
    if (record.pinned !== undefined || record.run !== undefined) this.#runs.add(String(record.run));
  }

  problem(state: State): Problem | undefined {
    if ([...this.#runs].every((run) => hasFinished(state, run))) return undefined;
    const message = this.#runs.has("undefined")
      ? "A record has lost its run field, so nothing shows that the tool before this one finished. Keep that field."
      : "The tool before this one did not finish, so jobs may be missing. Run the pipeline again, with one --state.";
    return { code: "upstream_incomplete", message };
  }
}
