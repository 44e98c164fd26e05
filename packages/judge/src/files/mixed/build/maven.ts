import type { Grammar, Statement } from "./statements.ts";

const VALUE = "[^<>&]*";
const FIELD = `\\s*<(?<field>groupId|artifactId|version|scope|type|classifier|optional)>${VALUE}</\\k<field>>|\\s*</?exclusions?>`;
// A dependency of plain fields, a version, a comment or CDATA, a tag, or text.
const TOKEN = new RegExp(
  `\\s*(?:(?<dependency><dependency>(?:${FIELD})*\\s*</dependency>)|<(?<version>(?:[\\w.-]+\\.)?version)>[\\w.\${}+-]*</\\k<version>>|` +
    `(?<comment><!--[^]*?(?:-->|$))|<!\\[CDATA\\[[^]*?(?:\\]\\]>|$)|<(?<slash>/?)(?<tag>[\\w.:-]*)[^>]*>?|[^<]+|$)`,
  "g",
);
const HOLDS_DEPENDENCIES = /^\/project(\/dependencyManagement)?\/dependencies$/;
const NEW_ELEMENT = /^\/project\/(properties|dependencies|dependencyManagement(\/dependencies)?) <\/?\w+>$/;
const PLUG_IN = /<plugin>[^]*?(?:<\/plugin>|$)/g;
const ALIAS = /<([\w.-]{1,100})>\s*\$\{([\w.-]+)\}/g;
const PATH_LENGTH = 300;

export const maven: Grammar = {
  statementsOf(file) {
    const open = [""];
    const ofPlugIns = propertiesOfPlugIns(file);
    return [...file.matchAll(TOKEN)].map(({ 0: text, groups = {} }): Statement => {
      const { dependency, version, comment, slash, tag } = groups;
      const said = text.trim().replace(/\s+/g, " ");
      if (tag && !slash && !said.endsWith("/>")) open.push(`${open.at(-1)}/${tag}`.slice(-PATH_LENGTH));
      const path = (tag && slash ? open.pop() : open.at(-1)) ?? "";
      if (comment || !said) return { text, key: "" };
      // An older Surefire finds no JUnit 5 test, and passes.
      if (version && (/plugin|surefire|failsafe/.test(path + version) || ofPlugIns.has(version)))
        return { text, key: `${path} ${said}` };
      if (version) return { text, key: `${path} ${version}`, mayBeNew: path === "/project/properties" };
      if (!dependency) return { text, key: `${path} ${said}`, mayBeNew: NEW_ELEMENT.test(`${path} ${said}`) };

      const fields = said.replace(/<version>[^<]*<\/version>| /g, "");
      const subject = `${path} ${/<groupId>[^<]*/.exec(fields)} ${/<artifactId>[^<]*/.exec(fields)}`;
      // Of what the tests need, only the version may change.
      const key = fields.includes("<scope>test") ? `${path} ${fields}` : subject;
      return { text, key, subject, mayBeNew: HOLDS_DEPENDENCIES.test(path) };
    });
  },
};

/** The properties that a plug-in reads, also through others, whatever they are called. */
function propertiesOfPlugIns(file: string): Set<string> {
  const names = new Set(
    file
      .match(PLUG_IN)
      ?.join("")
      .match(/(?<=\$\{)[\w.-]+/g),
  );
  const aliases = new Map([...file.matchAll(ALIAS)].map(([, name = "", other = ""]) => [name, other]));
  for (const name of names) names.add(aliases.get(name) ?? name);
  return names;
}
