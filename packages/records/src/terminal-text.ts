// Control characters, the bidirectional controls that reorder what a reader sees, and the start of a command that
// the runners of GitHub Actions and Azure Pipelines obey anywhere in a log line.
// The ranges are spelled out because looking up \p{Cc} and \p{Bidi_Control} costs every tool a millisecond.
const UNSAFE = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g;

/** Makes untrusted text safe for a terminal or a CI log by spelling out what could control it. JSON keeps its value. */
export function printable(text: string): string {
  return text.replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
