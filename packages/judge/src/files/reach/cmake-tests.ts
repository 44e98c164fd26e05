import { posix } from "node:path";
import type { Script, TextFile } from "@sealane/repo";
import { INSIDE } from "@sealane/workspace";
import { commandsOf } from "../mixed/build/cmake.ts";

const OWN_FOLDER = /\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}/g;
/** As in `${Python3_EXECUTABLE}` or `Python::Interpreter`. */
const FOUND_PROGRAM = /^"?(?:\$\{(python|perl|bash|sh)[\d_A-Z]*\}|(python)\d?::Interpreter)"?$/i;

/** What the tests of a CMake file run, as a shell script. */
export function testScriptOf({ path, text }: TextFile): Script {
  const folder = posix.dirname(path);
  const lines = commandsOf(text).flatMap(({ words: [name, target = "", ...rest] }) => {
    if (name !== "add_test" && !(name === "add_custom_target" && /check|test/i.test(target))) return [];
    const start = rest.includes("WORKING_DIRECTORY") ? rest[rest.indexOf("WORKING_DIRECTORY") + 1] : ".";
    return `(cd ${start}; ${rest.map(shellWordOf).join(" ")}\n)`;
  });
  const script = lines.join("\n").replace(OWN_FOLDER, () => `${INSIDE.workspace}/${folder}`);
  return { text: script, folder, within: path, isShellFile: true };
}

function shellWordOf(word: string): string {
  if (word === "COMMAND") return ";";
  if (/^(DEPENDS|WORKING_DIRECTORY|SOURCES)$/.test(word)) return "; :";
  const [, variable, target] = FOUND_PROGRAM.exec(word) ?? [];
  // A generator expression would read as a redirection.
  return (variable ?? target)?.toLowerCase() ?? word.replace(/[<>]/g, "_");
}
