import { extname } from "node:path";

export interface Hit {
  /** The rule's name for what it found, such as GITHUB_TOKEN. */
  kind: string;
  /** Tells one hit from another. It holds the secret, so it is never shown. */
  identity: string;
  /** Costs a pass over the text. */
  line(): number;
}

export type Scanner = (path: string, content: Buffer) => Promise<Hit[]>;

// It lets a comment in the file turn the other rules off.
const COMMENT_RULE = "@secretlint/secretlint-rule-filter-comments";

/** secretlint's recommended rules, with no way for a file to switch one off. */
export async function loadScanner(): Promise<Scanner> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import("@secretlint/core"),
    import("@secretlint/secretlint-rule-preset-recommend"),
    import("@secretlint/profiler"),
  ]);
  // The profiler searches all its earlier marks at each new one, which is quadratic in the number of files.
  secretLintProfiler.mark = () => undefined;
  const scanners = preset.rules.filter(({ meta }) => meta.id !== COMMENT_RULE);

  const scanText = async (path: string, text: string): Promise<Hit[]> => {
    const hits: Hit[] = [];
    // Hits are taken as the rules report them, since secretlint's own clean-up is quadratic in their number.
    const rules = scanners.map((rule) => {
      const create: typeof rule.create = (context, options) =>
        rule.create(
          {
            ...context,
            report: ({ message, range }) =>
              hits.push({
                kind: message.messageId,
                identity: message.message + text.slice(...range),
                line: () => text.slice(0, range[0]).split("\n").length,
              }),
          },
          options,
        );
      return { id: rule.meta.id, rule: { ...rule, create } };
    });
    // Given .p12, one rule would open that path on the host.
    const ext = extname(path) === ".json" ? ".json" : "";
    await lintSource({
      source: { filePath: path, ext, content: text, contentType: "text" },
      options: { config: { rules } },
    });
    return hits;
  };

  return async (path, content) => {
    const text = new TextDecoder().decode(content);
    const hits = await scanText(path, text);
    // In a binary file NUL ends a string, and in UTF-16 it stands within one.
    return content.includes(0) ? hits.concat(await scanText(path, text.replaceAll("\0", ""))) : hits;
  };
}
