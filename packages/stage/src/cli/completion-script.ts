import { COMPLETE_FLAG } from "./complete.ts";

/** Takes the executable to complete, and the start of the command that answers for it. */
type Script = (name: string, ask: string) => string;

// Each passes the words up to the cursor. yargs's own pass the whole line, and so work only at its end.
const SCRIPTS: Record<"bash" | "zsh" | "fish", Script> = {
  bash: (name, ask) => `_sealane_${name}() {
  mapfile -t COMPREPLY < <(${ask} "\${COMP_WORDS[@]:1:COMP_CWORD-1}" "$2")
}
complete -o bashdefault -o default -F _sealane_${name} ${name}\n`,

  zsh: (name, ask) => `_sealane_${name}() {
  local found=(\${(f)"$(${ask} "\${(@)words[2,CURRENT-1]}" "$PREFIX")"})
  compadd -a found || { compset -P '--*='; _files }
}
compdef _sealane_${name} ${name}\n`,

  fish: (name, ask) => `complete -c ${name} -a '(${ask} (commandline -opc)[2..] "$(commandline -ct)")'\n`,
};

/** The script, for the operator's shell, that completes a tool and the tools beneath it. */
export function completionScript(tool: string, inner: readonly string[]): string {
  const shell = /zsh|fish/.exec(process.env.SHELL ?? "")?.[0] as "zsh" | "fish" | undefined;
  const script = SCRIPTS[shell ?? "bash"];
  // Through the outer tool, since a name such as doctor may be another program's.
  const ask = `${tool} ${COMPLETE_FLAG} ${tool}`;
  return [script(tool, ask), ...inner.map((name) => script(name, `${ask} ${name}`))].join("");
}
