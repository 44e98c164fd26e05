import type { Grammar } from "./statements.ts";
import { namesTestFramework } from "./test-frameworks.ts";

// Not a `platform`, which may set the version of a test framework.
const DEPENDENCY =
  /^(\w*([iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly)) ?\(? ?(project\()?((["'])[\w.:@+${}-]+\5|libs\.[\w.]+) ?\){0,2}$/;
const VERSION = /^([\w.]*[vV]ersion ?=|version) ?(["']?)[\w.-]+\2$/;
const PATH_LENGTH = 300;

/** The names that the base's files mention beside a test framework, such as that of the variable with its version. */
export function gradleFactsOf(files: string[]): string[] {
  const lines = files.flatMap((file) => file.split("\n"));
  const pinning = lines.filter(
    (line) => namesTestFramework(line.replace(/^\s*test\w*/, "")) || /platform\(/i.test(line),
  );
  return [...new Set(pinning.join(" ").match(/\w+/g))];
}

/** For build.gradle, settings.gradle, their Kotlin forms, and gradle.properties. */
export function gradle(pinnedNames: string[]): Grammar {
  const pinned = new Set(pinnedNames);
  return {
    statementsOf(file) {
      const open = [""];
      let followsCondition = false;
      return (file.match(/[^\n]*\n|[^\n]+/g) ?? []).map((text) => {
        const said = text.replace(/[ \t]+/g, " ").trim();
        if (said.endsWith("{")) open.push(`${open.at(-1)}/${said}`.slice(-PATH_LENGTH));
        const block = (said.startsWith("}") ? open.splice(said.endsWith("{") ? -2 : -1, 1)[0] : open.at(-1)) ?? "";
        const isDependency = isProductDependency(said);
        const version = namesTestFramework(block) ? undefined : freeVersionIn(said, pinned);
        const meaning = isDependency ? said.replace(/(:[^:]*):[^:]*$/, "$1") : (version ?? said);
        const isBlock = block === "/dependencies {" && /^(dependencies \{|\})$/.test(said);
        const mayBeNew = !followsCondition && (isBlock || (isDependency && block.endsWith("/dependencies {")));
        // With no braces, a new line would take the place of what the condition guards.
        if (said) followsCondition = /\b(if|else)\b/.test(said) && !said.endsWith("{");
        return { text, key: said && `${block} ${meaning}`, mayBeNew };
      });
    },
  };
}

function isProductDependency(said: string): boolean {
  const coordinates = DEPENDENCY.exec(said)?.[4];
  if (!coordinates || /\$\{(?!\w+\})/.test(coordinates)) return false;
  // A variable before the version could spell any name.
  return !coordinates.split(":", 2).join().includes("$") && !namesTestFramework(coordinates);
}

/** What stands before a version that a patch may change. */
function freeVersionIn(said: string, pinned: ReadonlySet<string>): string | undefined {
  const assigned = VERSION.exec(said)?.[1];
  const name = assigned?.replace(/ ?=$/, "").split(".").at(-1) ?? "";
  return namesTestFramework(assigned ?? "") || (name !== "version" && pinned.has(name)) ? undefined : assigned;
}
