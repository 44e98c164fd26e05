import type { ChangedContent, Finding } from "./finding.ts";
import type { Hit, Scanner } from "./secret-patterns.ts";

export type KeyFinder = (content: Buffer) => string[];

/** Whole files are scanned, so that a key can span added and old lines. What any changed file had before is not news. */
export async function findSecrets(
  contents: readonly ChangedContent[],
  scan: Scanner,
  isExempt: (path: string) => boolean,
): Promise<Finding[]> {
  const suspects = new Map<string, Hit[]>();
  for (const { path, after } of contents) {
    const hits = after.length === 0 || isExempt(path) ? [] : await scan(path, after);
    if (hits.length > 0) suspects.set(path, hits);
  }
  if (suspects.size === 0) return [];

  const known = new Set<string>();
  for (const { path, before } of contents) for (const { identity } of await scan(path, before)) known.add(identity);
  return [...suspects].flatMap(([path, hits]) => {
    const added = hits.filter(({ identity }) => !known.has(identity));
    const firstOfEachKind = new Map(added.toReversed().map((hit) => [hit.kind, hit]));
    return [...firstOfEachKind.values()].map((hit) => ({ ...secretFinding(path, hit), line: hit.line() }));
  });
}

export function findHeldKeys(contents: readonly ChangedContent[], findKeys: KeyFinder): Finding[] {
  return contents.flatMap(({ path, before, after }) =>
    findKeys(after)
      .filter((name) => !findKeys(before).includes(name))
      .map((name) => heldKeyFinding(path, name)),
  );
}

/** For a text that is new as a whole: a path, a message, an agent's summary. */
export async function findSecretsInText(
  path: string,
  text: string,
  scan: Scanner,
  findKeys: KeyFinder,
): Promise<Finding[]> {
  const content = Buffer.from(text);
  return [
    ...(await scan("text", content)).slice(0, 1).map((hit) => secretFinding(path, hit)),
    ...findKeys(content).map((name) => heldKeyFinding(path, name)),
  ];
}

export function heldKeyFinding(path: string, name: string): Finding {
  return { rule: "held_key", path, message: `Holds the value of ${name}, plain or encoded. Replace that key.` };
}

function secretFinding(path: string, { kind }: Hit): Finding {
  return { rule: "secret", path, message: `Holds what looks like a secret (${kind}).` };
}
