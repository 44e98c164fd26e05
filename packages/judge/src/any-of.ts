/** One expression from several, so that each can have its own line and comment. */
export function anyOf(...choices: RegExp[]): RegExp {
  return new RegExp(choices.map(({ source }) => source).join("|"));
}
