import type { PinnedJob } from "./job/pinned.ts";

/** A secret that a run held. Only the name may ever be shown. */
export interface HeldKey {
  name: string;
  value: string;
}

const SECRET_NAME = /key|token|secret|pass|credential|auth/i;
const SHORTEST_KEY = 8;
// Under a name such as NODE_ENV, a shorter value is a setting that honest code may well spell out.
const SHORTEST_OTHER_VALUE = 16;

/** The variables that a job hands to a sandbox. */
export function passedVariables({ agent, setup }: Pick<PinnedJob, "agent" | "setup">): string[] {
  return [...new Set([...agent.env, ...(setup?.env ?? [])])];
}

/** Those of the variables that may be secret, and the password of any that is a URL. */
export function keysInVariables(names: readonly string[], env: NodeJS.ProcessEnv): HeldKey[] {
  return names.flatMap((name) => {
    const value = env[name]?.trim() ?? "";
    const password = /:\/\/[^/:]*:([^/]+)@/.exec(value)?.[1];
    const isSecret = SECRET_NAME.test(name) || value.length >= SHORTEST_OTHER_VALUE;
    return [...(isSecret ? [{ name, value }] : []), ...(password ? [{ name, value: password }] : [])];
  });
}

/** Names the keys that some content holds: plain, or as base64, hex, JSON or in a URL, wrapped or not. */
export function keyFinder(keys: readonly HeldKey[]): (content: Buffer) => string[] {
  const sought = keys
    .filter(({ value }) => squeeze(value).length >= SHORTEST_KEY)
    .map(({ name, value }) => ({ name, forms: formsOf(value) }));
  return (content) => {
    if (sought.length === 0) return [];
    const text = squeeze(content.toString("latin1"));
    const views = text.includes("%") ? [text, squeeze(withoutPercents(text))] : [text];
    const found = sought.filter(({ forms }) => forms.some((form) => views.some((view) => view.includes(form))));
    return [...new Set(found.map(({ name }) => name))];
  };
}

/** The ways in which programs commonly write a key. One too short to tell from ordinary text has none. */
export function spellingsOf(key: string): string[] {
  const value = key.trim();
  if (squeeze(value).length < SHORTEST_KEY) return [];
  const bytes = Buffer.from(value);
  const base64 = [0, 1, 2].map((offset) => base64At(offset, bytes));
  const spellings = [
    value,
    value.replaceAll(" ", "+"),
    encodeURIComponent(value.toWellFormed()),
    JSON.stringify(value).slice(1, -1),
    ...base64,
    ...base64.map((form) => form.replaceAll("+", "-").replaceAll("/", "_")),
    bytes.toString("hex"),
    bytes.toString("hex").toUpperCase(),
  ];
  return [...new Set(spellings)];
}

function formsOf(value: string): string[] {
  return spellingsOf(value).map((spelling) => squeeze(Buffer.from(spelling).toString("latin1")));
}

/** The characters that these bytes alone decide, when `offset` other bytes come before them. */
function base64At(offset: number, bytes: Buffer): string {
  const whole = Buffer.concat([Buffer.alloc(offset), bytes]);
  return whole.toString("base64").slice(Math.ceil((offset * 4) / 3), Math.floor((whole.length * 4) / 3));
}

// Undoes line wrapping, the spaces of a hex dump, and UTF-16.
function squeeze(text: string): string {
  return text.replace(/[\0\t\n\r ]+/g, "");
}

// Byte by byte, because decodeURIComponent throws at the first stray percent sign.
function withoutPercents(text: string): string {
  return text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
