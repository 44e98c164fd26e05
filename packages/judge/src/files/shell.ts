/** One simple command of a shell string. This is a reading for file names, and runs or expands nothing. */
export interface Step {
  words: string[];
  /** Its output is captured, piped or saved for another command to check, so it is the subject and not the judge. */
  isObserved: boolean;
}

const TOKEN =
  /#[^\n]*|\d*(?:>&\d|&?>>?|<+)|&&|\|\||[;&|\n(){}`]|(?:\\.|'[^']*'|"(?:\\.|[^"\\])*"|\$\{[^}]*\}|\$\((?:[^()]|\([^()]*\))*\)|[^\s;&|(){}<>`'"\\])+/gs;
const SUBSTITUTION = /\$\(((?:[^()]|\([^()]*\))*)\)/g;

export function stepsOf(script: string): Step[] {
  const steps: Step[] = [];
  let pipeline: { words: string[]; target?: string }[] = [{ words: [] }];
  let redirection = "";
  let inBackticks = false;

  const endPipeline = (): void => {
    const reports = pipeline.some(({ words, target = "" }) => /REPORT/.test(`${words.join(" ")} ${target}`));
    pipeline.forEach(({ words, target }, at) => {
      const next = pipeline[at + 1]?.words[0];
      const isKept =
        (next !== undefined && !/^(tee|cat|tail|tap-.*)$/.test(next)) || !(target ?? "/dev/").startsWith("/dev/");
      if (words.length > 0) steps.push({ words, isObserved: inBackticks || (isKept && !reports) });
    });
    pipeline = [{ words: [] }];
  };

  for (const [token] of script.replaceAll("\\\n", " ").matchAll(TOKEN)) {
    const current = pipeline.at(-1) ?? { words: [] };
    if (token.startsWith("#") || />&\d$/.test(token)) continue;
    if (token === "|") pipeline.push({ words: [] });
    else if (/^(&&|\|\||[;&\n(){}`])$/.test(token)) {
      endPipeline();
      if (token === "`") inBackticks = !inBackticks;
    } else if (/^\d*(&?>>?|<+)$/.test(token)) redirection = token;
    else {
      for (const [, inner = ""] of token.matchAll(SUBSTITUTION)) {
        for (const { words } of stepsOf(inner)) steps.push({ words, isObserved: true });
      }
      const word = token.replace(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs, "$1$2$3");
      if (/^[1&]?>/.test(redirection)) current.target = word;
      else if (!redirection || (redirection === "<" && /^(ba)?sh$/.test(current.words[0] ?? "")))
        current.words.push(word);
      redirection = "";
    }
  }
  endPipeline();
  return steps;
}

const WRAPPER =
  /^(if|then|else|elif|do|while|until|!|env|exec|command|time|nice|nohup|timeout|stdbuf|xvfb-run|cross-env|npx|pnpx|bunx|c8|nyc)$/;
const TWO_WORD_WRAPPER = /^((uv|poetry|pipenv|pdm|hatch) run|(npm|pnpm|yarn|bundle) exec)$/;

/** Drops what only starts another program: variables, `env`, `timeout 60`, `npx` and their like. */
export function unwrap(words: string[]): string[] {
  let at = 0;
  for (let word = words[0]; word !== undefined; word = words[at]) {
    if (TWO_WORD_WRAPPER.test(`${word} ${words[at + 1]}`)) at += 2;
    else if (WRAPPER.test(word) || (/^(\w+=|-|[\d.]+[smh]?$)/.test(word) && word !== ".")) at += 1;
    else break;
  }
  return words.slice(at);
}
