/** One simple command of a shell string. This is a reading for names, and runs or expands nothing. */
export interface Command {
  /** Without quotes and redirections. There are none between two operators. */
  words: string[];
  /** The file that takes its standard output. */
  output?: string;
  /** It stands in `$(…)` or in backticks. */
  isCaptured: boolean;
  /** How many subshells are around it. */
  depth: number;
}

// Brackets nest once only, so that no unclosed one sends the search to the end of the text.
const SUBSTITUTION = /\$\(((?:[^()]|\([^()]*\))*)\)|`([^`]*)`/g;
const QUOTED = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;
const WORD = `(?:${QUOTED.source}|${SUBSTITUTION.source}|${/\$\{(?:[^{}]|\{[^{}]*\})*\}|[^\s;&|()<>`'"\\]/.source})+`;
const TOKEN = new RegExp(`${/#[^\n]*|\d*(?:>&[\d-]|&?>>?|<+)|&&|\|\||[;&|\n()]/.source}|${WORD}`, "gs");

/** Words and operators as they are written, less the comments. */
export function tokensOf(script: string): string[] {
  return (script.replace(/\\\r?\n/g, " ").match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
}

export function pipelinesOf(script: string, depth = 0, isCaptured = false): Command[][] {
  const pipelines: Command[][] = [];
  let command: Command = { words: [], isCaptured, depth };
  let pipeline = [command];
  let redirection = "";

  for (const token of [...tokensOf(script), ";"]) {
    const awaited = redirection;
    redirection = /^\d*(&?>>?|<+)$/.test(token) ? token : "";
    if (redirection || /^\d*>&/.test(token)) continue;
    if (/^(&&|\|\||[;&|\n()]|[{}]+)$/.test(token)) {
      depth = Math.max(0, depth + Number(token === "(") - Number(token === ")"));
      command = { words: [], isCaptured, depth };
      if (token !== "|") pipelines.push(pipeline);
      if (token === "|") pipeline.push(command);
      else pipeline = [command];
      continue;
    }
    for (const [, inner, ticked] of token.matchAll(SUBSTITUTION)) {
      for (const each of pipelinesOf(`(${inner ?? ticked})`, depth, true)) pipelines.push(each);
    }
    const word = token.replace(QUOTED, "$1$2$3");
    if (/^[1&]?>/.test(awaited)) command.output = word;
    else if (!awaited || (awaited === "<" && /^(ba)?sh$/.test(command.words[0] ?? ""))) command.words.push(word);
  }
  return pipelines;
}
