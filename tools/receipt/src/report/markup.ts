import { printable } from "@sealane/records";
import { escapeUTF8 } from "entities/escape";

/** HTML or XML that Sealane wrote. Only `markup` makes one, so all else that reaches a page is text. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** A template that escapes all that is put into it. Attributes must be quoted. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, index) => part + sourceOf(values[index])).join(""));
}

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (content === undefined || content === null || content === false) return "";
  // XML has no way to write these two, or half a surrogate pair.
  return escapeUTF8(
    printable(String(content))
      .toWellFormed()
      .replace(/[\uFFFE\uFFFF]/g, "\uFFFD"),
  );
}
