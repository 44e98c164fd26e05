import { type HeldKey, keyFinder } from "@sealane/records";
import type { ChangedContent, Finding } from "./finding.ts";
import type { Hit, Scanner } from "./secret-patterns.ts";

/** Looks for what has the shape of a secret, and for the keys that a run held. No finding repeats either. */
export class SecretSearch {
  readonly #scan: Scanner;
  readonly #findKeys: (content: Buffer) => string[];

  constructor(scan: Scanner, keys: readonly HeldKey[]) {
    this.#scan = scan;
    this.#findKeys = keyFinder(keys);
  }

  async inFiles(contents: readonly ChangedContent[], mayHoldFakes: (path: string) => boolean): Promise<Finding[]> {
    const held = contents.flatMap(({ path, before, after }) =>
      this.#findKeys(after)
        .filter((name) => !this.#findKeys(before).includes(name))
        .map((name) => heldKeyFinding(path, name)),
    );
    return [...held, ...(await this.#shapesIn(contents, mayHoldFakes))];
  }

  async inPaths(paths: readonly string[]): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const path of paths) findings.push(...(await this.inText(path, path)));
    return findings;
  }

  /** For a text that is new as a whole. `place` stands as the finding's path. */
  async inText(text: string, place = ""): Promise<Finding[]> {
    const content = Buffer.from(text);
    return [
      ...this.#findKeys(content).map((name) => heldKeyFinding(place, name)),
      ...(await this.#scan("text", content)).slice(0, 1).map((hit) => secretFinding(place, hit)),
    ];
  }

  // Whole files are scanned, so that a key can span added and old lines. What any changed file had is not news.
  async #shapesIn(contents: readonly ChangedContent[], mayHoldFakes: (path: string) => boolean): Promise<Finding[]> {
    const suspects = new Map<string, Hit[]>();
    for (const { path, after } of contents) {
      const hits = after.length === 0 || mayHoldFakes(path) ? [] : await this.#scan(path, after);
      if (hits.length > 0) suspects.set(path, hits);
    }
    if (suspects.size === 0) return [];

    const known = new Set<string>();
    for (const { path, before } of contents) {
      for (const { identity } of await this.#scan(path, before)) known.add(identity);
    }
    return [...suspects].flatMap(([path, hits]) => {
      const added = hits.filter(({ identity }) => !known.has(identity));
      const firstOfEachKind = new Map(added.toReversed().map((hit) => [hit.kind, hit]));
      return [...firstOfEachKind.values()].map((hit) => ({ ...secretFinding(path, hit), line: hit.line() }));
    });
  }
}

function heldKeyFinding(path: string, name: string): Finding {
  return { rule: "held_key", path, message: `Holds the value of ${name}, plain or encoded. Replace that key.` };
}

function secretFinding(path: string, { kind }: Hit): Finding {
  return { rule: "secret", path, message: `Holds what looks like a secret (${kind}).` };
}
