const VALUE = "[^<>&]*";
const COMMENT = /<!--(?:[^-]|-(?!-))*-->/g;
const FIELD = `<(?<field>groupId|artifactId|version|scope|type|classifier|optional)>${VALUE}</\\k<field>>|</?exclusions?>`;
// A dependency of plain fields, a version, a comment or CDATA, a tag, or text.
const TOKEN = new RegExp(
  `\\s*(?:(?<dependency><dependency>(?:\\s*(?:${FIELD}|${COMMENT.source}))*\\s*</dependency>)|` +
    `<(?<version>(?:[\\w.-]+[.-])?version|version[.-][\\w.-]+|\\w+Version)>[\\w.\${}+-]*</\\k<version>>|` +
    `(?<comment><!--[^]*?(?:-->|$))|<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)|<(?<slash>/?)(?<tag>[\\w.:-]*)[^>]*>?|[^<]+|$)`,
  "g",
);
const PATH_LENGTH = 300;

export interface Element {
  text: string;
  /** Its text with plain spaces and no comments. */
  said: string;
  /** The tags that are open there. */
  path: string;
  isDependency: boolean;
  /** The name of its tag, if it holds a version. */
  version: string | undefined;
}

export function elementsOf(file: string): Element[] {
  const open = [""];
  return [...file.matchAll(TOKEN)].map(({ 0: text, groups = {} }) => {
    const { dependency, version, comment, slash, tag } = groups;
    const said = comment ? "" : (dependency?.replace(COMMENT, "") ?? text).trim().replace(/\s+/g, " ");
    if (tag && !slash && !said.endsWith("/>")) open.push(`${open.at(-1)}/${tag}`.slice(-PATH_LENGTH));
    const path = (tag && slash ? open.pop() : open.at(-1)) ?? "";
    return { text, said, path, isDependency: dependency !== undefined, version };
  });
}
