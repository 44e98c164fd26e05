import { spellingsOf } from "@sealane/records";

// Blanking fewer letters than this would garble the error that the agent has to read.
const SHORTEST_PLACEHOLDER = 4;

export interface KeyForms {
  /** Blanked everywhere. A placeholder such as "none" has none, since blanking it would corrupt the model's code. */
  always: string[];
  inErrors: string[];
}

/** How a gateway could write its key back. */
export function keyFormsOf(key = ""): KeyForms {
  const spellings = spellingsOf(key);
  const always = spellings.length > 0 ? [...spellings, ...overEscaped(JSON.stringify(key).slice(1, -1))] : [];
  return { always, inErrors: key.length >= SHORTEST_PLACEHOLDER ? [...always, key] : [] };
}

// The JSON writers of PHP, Java and .NET, in that order, escape more than they must.
function overEscaped(text: string): string[] {
  const hexOf = (character: string): string => character.charCodeAt(0).toString(16);
  return [
    text.replaceAll("/", "\\/"),
    text.replace(/[<>&'=]/g, (character) => `\\u00${hexOf(character)}`),
    text.replace(/[<>&'+]/g, (character) => `\\u00${hexOf(character).toUpperCase()}`),
  ];
}
