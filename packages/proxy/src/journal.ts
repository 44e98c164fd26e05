import { clip, type Denial, LIMITS } from "@sealane/records";

const DENIALS = 100;
const TEXT_LENGTH = 300;

/** The proxy's log and its list of refusals. Both are capped, since the agent decides how much they get. */
export class Journal {
  readonly #denied = new Map<string, Denial>();
  readonly #lines: string[] = [];
  #otherBytes = 0;
  #dropped = 0;

  /** Each distinct refusal once. */
  get denied(): Denial[] {
    return [...this.#denied.values()];
  }

  get text(): string {
    return this.#lines.join("") + (this.#dropped > 0 ? lineOf({ kind: "dropped", lines: this.#dropped }) : "");
  }

  /** The budget bounds these, and no flood of other lines may push them out. */
  modelRequest(entry: object): void {
    this.#lines.push(lineOf({ kind: "model", ...entry }));
  }

  tunnel(entry: object): void {
    this.#addIfRoom(lineOf({ kind: "tunnel", ...entry }));
  }

  failed(method: string, target: string, error: string): void {
    this.tunnel({ method, target: withoutSecrets(target), status: 502, error: clip(error, TEXT_LENGTH) });
  }

  deny(method: string, target: string, reason: string): void {
    const denial = { method, target: withoutSecrets(target), reason: clip(reason, TEXT_LENGTH) };
    if (this.#denied.size < DENIALS) this.#denied.set(JSON.stringify(denial), denial);
    this.#addIfRoom(lineOf({ kind: "denied", ...denial }));
  }

  #addIfRoom(line: string): void {
    this.#otherBytes += Buffer.byteLength(line);
    if (this.#otherBytes > LIMITS.logBytes / 4) this.#dropped++;
    else this.#lines.push(line);
  }
}

// A registry's token may stand in a URL's user info or query.
function withoutSecrets(target: string): string {
  return clip(target.replace(/\?.+/s, "?…").replace(/^(\w+:\/\/)?[^/]*@/, "$1"), TEXT_LENGTH);
}

function lineOf(entry: object): string {
  return `${JSON.stringify({ at: new Date().toISOString(), ...entry })}\n`;
}
