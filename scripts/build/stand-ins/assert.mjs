// yargs checks itself with these two at every start, and Node's module is slow to load.
export const strictEqual = (actual, expected) => holds(Object.is(actual, expected));
export const notStrictEqual = (actual, expected) => holds(!Object.is(actual, expected));

function holds(isTrue) {
  if (!isTrue) throw new Error("An assertion of yargs failed.");
}
