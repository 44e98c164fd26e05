import type { Merge, Versions } from "../merge.ts";

export interface Statement {
  /** As it is written. The texts of a file's statements, joined, are that file. */
  text: string;
  /** What it says and in which block, less the sources and versions that a patch may change. Empty for a comment. */
  key: string;
  /** What it is about, such as a target or a variable. It stays when the rest of the statement changes. */
  subject?: string | undefined;
  mayBeNew?: boolean;
  /** Where it may list sources. */
  words?: string[];
  /** Whether the words of a statement with the same key may stand for its own. */
  admits?(words: string[]): boolean;
}

/** How to read one kind of build file. */
export interface Grammar {
  statementsOf(text: string): Statement[];
  /** The agent's file in other words, of which more can be taken. What it gives is trusted no more than that file. */
  restate?(versions: Versions): string;
  /** The judge's statement with the sources of the agent's. `base` is that statement without the hidden tests. */
  graft?(versions: Versions): string;
}

const LIKENESSES: ((statement: Statement) => string | undefined)[] = [
  ({ key, text }) => key + text,
  ({ key }) => key,
  ({ subject }) => subject,
];

/**
 * A build file is a program, in which any line can turn the tests off. So the judge's stands, and takes from the agent's
 * only what is known to be harmless. However that is put together, it is read again and checked before it is used.
 */
export function takingHarmless({
  statementsOf,
  restate = ({ agent }) => agent,
  graft = ({ judge }) => judge,
}: Grammar): Merge {
  return (texts) => {
    const judge = statementsOf(texts.judge);
    if (texts.base === texts.judge && differsHarmlessly(judge, statementsOf(texts.agent))) return texts.agent;

    const [base, agent] = [statementsOf(texts.base), statementsOf(restate(texts))];
    const [asJudge, asBase] = [pair(agent, judge), pair(agent, base)];
    const merged = new Map<Statement | undefined, string>([
      [undefined, ""],
      ...judge.map((each) => [each, each.text] as const),
    ]);
    let last: Statement | undefined;
    for (const own of agent) {
      const [wanted, old] = [asJudge.get(own), asBase.get(own)];
      if (wanted?.key) last = wanted;
      if (own.text === old?.text) continue;
      if (wanted && isAlike(wanted, own) && wanted.text === old?.text) merged.set(wanted, own.text);
      else if (wanted) merged.set(wanted, graft({ base: old?.text ?? "", judge: wanted.text, agent: own.text }));
      else if (own.mayBeNew) merged.set(last, merged.get(last) + own.text);
    }
    const text = [...merged.values()].join("");
    return differsHarmlessly(judge, statementsOf(text)) ? text : texts.judge;
  };
}

function differsHarmlessly(judge: Statement[], other: Statement[]): boolean {
  const wanted = judge.filter(({ key }) => key);
  let found = 0;
  for (const each of other) {
    if (isAlike(wanted[found], each)) found += 1;
    else if (each.key && !each.mayBeNew) return false;
  }
  return found === wanted.length;
}

function isAlike(judge: Statement | undefined, { key, words = [] }: Statement): boolean {
  return judge?.key === key && (judge.admits?.(words) ?? true);
}

/** Finds for each of `these` its version among `those`, by the closest likeness that is left. */
function pair(these: Statement[], those: Statement[]): Map<Statement, Statement> {
  const pairs = new Map<Statement, Statement>();
  for (const likeness of LIKENESSES) {
    const taken = new Set(pairs.values());
    const free = new Map<string | undefined, Statement[]>(those.map((each) => [likeness(each), []]));
    for (const each of those.toReversed()) if (likeness(each) && !taken.has(each)) free.get(likeness(each))?.push(each);
    for (const each of these) {
      const partner = pairs.has(each) ? undefined : free.get(likeness(each))?.pop();
      if (partner) pairs.set(each, partner);
    }
  }
  return pairs;
}
