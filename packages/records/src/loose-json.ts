/** Undefined for text that is not JSON. */
export function jsonOrNothing(text: string | Buffer): unknown {
  try {
    return JSON.parse(text.toString());
  } catch {
    return undefined;
  }
}
