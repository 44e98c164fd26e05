import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { hostPath, SealaneError } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import { execa } from "execa";
import type { ChangedContent, Finding } from "./finding.ts";
import { fold } from "./spelling.ts";

interface Place {
  symbolic: { kind: string; annotation: string; key: { Local: { given_path: string } } };
  concrete: { location: { start_point: { row: number } } };
}

interface Audit {
  ident: string;
  desc: string;
  locations: [Place, ...Place[]];
}

interface Remark extends Finding {
  /** The same before and after a change that only moves it. */
  identity: string;
}

type Side = "before" | "after";
type Context = Pick<JobContext, "state" | "signal">;

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/;
const ACTION = /(^|\/)action\.ya?ml$/;
const TIMEOUT_MS = 120_000;

/** Has zizmor audit the changed workflows and actions, and gives what it did not find in them before. */
export async function auditWorkflows(contents: readonly ChangedContent[], context: Context): Promise<Finding[]> {
  const changed = contents.filter(({ path, after }) => after.length > 0 && nameFor(path));
  if (changed.length === 0) return [];
  const remarks = await audit(changed, "after", context);
  if (remarks.length === 0) return [];

  const known = new Map<string, number>();
  for (const { identity } of await audit(changed, "before", context))
    known.set(identity, (known.get(identity) ?? 0) + 1);
  return remarks.flatMap(({ identity, ...finding }) => {
    const left = known.get(identity) ?? 0;
    known.set(identity, left - 1);
    return left > 0 ? [] : [finding];
  });
}

/** zizmor tells a workflow from an action by the file's name. */
function nameFor(path: string): string | undefined {
  if (WORKFLOW.test(fold(path))) return "workflow.yml";
  return ACTION.test(fold(path)) ? "action.yml" : undefined;
}

async function audit(files: ChangedContent[], side: Side, { state, signal }: Context): Promise<Remark[]> {
  return state.scratch.use(async (folder) => {
    const inputs = files.map((file, index) => {
      const input = join(String(index), nameFor(file.path) ?? "");
      mkdirSync(join(folder, dirname(input)));
      writeFileSync(join(folder, input), file[side].toString().replace(/zizmor(?=\s*:\s*ignore)/gi, "unread"));
      return input;
    });
    const flags = ["--offline", "--no-config", "--no-exit-codes", "--format=json-v1", "--color=never", "--quiet"];
    const result = await execa("zizmor", [...flags, ...(side === "after" ? ["--strict-collection"] : []), ...inputs], {
      cwd: folder,
      env: { PATH: hostPath(), HOME: folder },
      extendEnv: false,
      stdin: "ignore",
      timeout: TIMEOUT_MS,
      cancelSignal: signal,
      reject: false,
    });
    if (result.code === "ENOENT") {
      const message = `push.allow admits ${files[0]?.path}, which zizmor must audit first. Install zizmor, outside any repository.`;
      throw new SealaneError("zizmor_failed", message);
    }
    if (!result.failed) return (JSON.parse(result.stdout) as Audit[]).map((each) => remarkOf(each, files, side));
    if (side === "before") return [];
    // zizmor's own words quote the file, which may hold a secret.
    const cause = result.timedOut ? "ran out of time on" : "could not read";
    throw new SealaneError("zizmor_failed", `zizmor ${cause} the changed workflows. Run it on them to see why.`);
  });
}

function remarkOf({ ident, desc, locations }: Audit, files: ChangedContent[], side: Side): Remark {
  const { symbolic, concrete } = locations.find((each) => each.symbolic.kind === "Primary") ?? locations[0];
  const file = files[Number(basename(dirname(symbolic.key.Local.given_path)))] as ChangedContent;
  const { row } = concrete.location.start_point;
  const source = file[side].toString().split("\n")[row]?.trim();
  return {
    rule: "workflow_audit",
    path: file.path,
    line: row + 1,
    message: `zizmor reports ${ident}: ${desc}.`,
    identity: [file.path, ident, symbolic.annotation, source].join("\0"),
  };
}
