import type { Grammar } from "./statements.ts";

const DEPENDENCY =
  /^(\w*([iI]mplementation|[aA]pi|[cC]ompileOnly|[rR]untimeOnly)) ?\(? ?((platform|project)\()?((["'])[\w.:@+${}-]+\6|libs\.[\w.]+) ?\){0,2}$/;
const VERSION = /^([\w.]*[vV]ersion ?=|version) ?(["']?)[\w.-]+\2$/;
const PATH_LENGTH = 300;

/** For build.gradle, settings.gradle, their Kotlin forms, and gradle.properties. */
export const gradle: Grammar = {
  statementsOf(file) {
    const open = [""];
    let followsCondition = false;
    return (file.match(/[^\n]*\n|[^\n]+/g) ?? []).map((text) => {
      const said = text.replace(/[ \t]+/g, " ").trim();
      if (said.endsWith("{")) open.push(`${open.at(-1)}/${said}`.slice(-PATH_LENGTH));
      const block = (said.startsWith("}") ? open.splice(said.endsWith("{") ? -2 : -1, 1)[0] : open.at(-1)) ?? "";
      const isDependency = DEPENDENCY.test(said) && !/\$\{(?!\w+\})/.test(said);
      const version = VERSION.exec(said)?.[1];
      const meaning = isDependency ? said.replace(/(:[^:]*):[^:]*$/, "$1") : (version ?? said);
      const isBlock = block === "/dependencies {" && /^(dependencies \{|\})$/.test(said);
      const mayBeNew = !followsCondition && (isBlock || (isDependency && block.endsWith("/dependencies {")));
      // With no braces, a new line would take the place of what the condition guards.
      if (said) followsCondition = /\b(if|else)\b/.test(said) && !said.endsWith("{");
      return { text, key: said && `${block} ${meaning}`, mayBeNew };
    });
  },
};
