/** How a project's makefiles, or its CMake files, use their variables. */
export interface Variables {
  /** Those that stand before a slash, and so hold one folder. */
  folders: string[];
  /** Those that are only ever read whole, where each word is a file to build. */
  paths: string[];
}

export const VARIABLE = /\$[({](\w+)[)}]/g;
const WHOLE_VARIABLE = new RegExp(`^${VARIABLE.source}$`);
const FOLDER_VARIABLE = new RegExp(`${VARIABLE.source}/`, "g");

const variableOf = (word: string): string | undefined => WHOLE_VARIABLE.exec(word)?.[1];

/** `words` are all of a statement's but the name that it assigns. */
export function variablesIn(statements: { words: string[]; takesPaths: boolean }[]): Variables {
  const [folders, asPaths, otherwise] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { words, takesPaths } of statements) {
    for (const word of words) {
      const whole = takesPaths && variableOf(word);
      if (whole) asPaths.add(whole);
      else for (const name of word.match(/\w+/g) ?? []) otherwise.add(name);
      for (const [, name = ""] of word.matchAll(FOLDER_VARIABLE)) folders.add(name);
    }
  }
  return { folders: [...folders], paths: [...asPaths].filter((name) => !otherwise.has(name)) };
}
