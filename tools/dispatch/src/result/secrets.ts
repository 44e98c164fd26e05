import { blankBytes } from "@sealane/proxy";
import { keyFinder, keysInVariables, passedVariables, type PinnedJob, spellingsOf } from "@sealane/records";

/** The values that a job hands to its sandboxes, which must not come back out. */
export interface Secrets {
  /** The passed variables that are set. */
  names: string[];
  /** Those of their values that may be secret. */
  values: string[];
  /** The names of those that some content holds, plain or encoded. */
  find(content: Buffer): string[];
  /** Blanks those that are written in one piece. */
  blank(content: Buffer): Buffer;
  /** Text that is fit for a record. */
  hide(text: string): string;
}

export function secretsOf(job: PinnedJob): Secrets {
  const names = passedVariables(job).filter((name) => process.env[name] !== undefined);
  const keys = keysInVariables(names, process.env);
  const values = keys.map(({ value }) => value);
  const spellings = values.flatMap(spellingsOf);
  const find = keyFinder(keys);
  const blank = (content: Buffer): Buffer => blankBytes(content, spellings);
  const hide = (text: string): string => {
    if (values.length === 0) return text;
    const blanked = blank(Buffer.from(text));
    return find(blanked).length > 0 ? "[withheld: it holds a secret in encoded form]" : blanked.toString();
  };
  return { names, values, find, blank, hide };
}
