import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Writes the bytecode of every function in a bundle beside it. */
export function writeCodeCache(filename) {
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(filename, "utf8"), { filename: basename(filename) });
  // V8 accepts a cache only under the flags that it was written with.
  setFlagsFromString("--lazy");
  writeFileSync(`${filename}.cache`, script.createCachedData());
}
