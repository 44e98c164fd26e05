import { pathMatcher } from "@sealane/records";
import { scriptsOf } from "@sealane/repo";
import type { CiReach } from "../base/ci-reach.ts";
import type { ChangedContent, Finding } from "./finding.ts";
import { reasonByName } from "./protected-names.ts";
import { fold } from "./spelling.ts";

export interface Protection {
  /** Globs that this repository protects beyond the fixed names, each with its reason. */
  paths: ReadonlyMap<string, string>;
  scripts: CiReach["scripts"];
  allow: readonly string[];
}

export function findProtected(contents: readonly ChangedContent[], { paths, scripts, allow }: Protection): Finding[] {
  const isAllowed = pathMatcher(allow);
  const derived = [...paths].map(([glob, reason]) => ({ reason, matches: pathMatcher([fold(glob)]) }));

  return contents.flatMap(({ path, after }): Finding[] => {
    const folded = fold(path);
    const reason =
      reasonByName(path) ??
      derived.find(({ matches }) => matches(folded))?.reason ??
      reasonByScript(after, scripts.get(path));
    if (!reason || isAllowed(path)) return [];
    return [{ rule: "protected_path", path, message: `This path ${reason}. Only the config's push.allow admits it.` }];
  });
}

// The rest of a package.json stays pushable.
function reasonByScript(after: Buffer, run: Map<string, string | undefined> | undefined): string | undefined {
  if (!run) return undefined;
  const scripts = scriptsOf(after.toString());
  const changed = [...run].find(([name, script]) => scripts.get(name) !== script);
  return changed && `changes the script "${changed[0]}", which CI runs`;
}
