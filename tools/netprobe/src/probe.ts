import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { type Fields, type Policy, SealaneError } from "@sealane/records";
import type { JobContext } from "@sealane/store";
import { describeSandbox, INSIDE, launch } from "@sealane/workspace";
import { plantCanaries } from "./canaries/host.ts";
import { type Teardown, withTeardown } from "./canaries/teardown.ts";
import { startCanaryProxy } from "./canaries/upstream.ts";
import type { Check } from "./checks/check.ts";
import { isolationChecks, isSandboxOwn } from "./checks/isolation.ts";
import { attemptsOn, proxyChecks } from "./checks/proxy.ts";
import { hostPath, OBSERVER, type Plan, type Seen } from "./observer.ts";

const OBSERVER_PATH = "/sealane/probe.cjs";
const TIMEOUT_MS = 60_000;
const SYSTEM_FOLDERS = ["/", "/bin", "/etc", "/lib", "/opt", "/usr", "/usr/bin", "/usr/lib", "/usr/local"];

export interface Probe {
  checks: Check[];
  sandbox: Fields<"probe">["sandbox"];
  probedAt: number;
  /** The hidden paths that it looked for. */
  sought: string[];
  /** Where something of the host's may be mounted. */
  mounts: string[];
}

/** Sets up canaries, looks for them from inside the job's sandbox, and judges what was seen. */
export function probe(context: JobContext, shape: Policy, hidden: string[]): Promise<Probe> {
  return withTeardown(async (teardown: Teardown) => {
    const probedAt = Date.now();
    const canaries = await plantCanaries(context.state, teardown);
    const upstream = await startCanaryProxy(shape, teardown);
    const attempts = attemptsOn(upstream);
    const plan: Plan = {
      ...canaries,
      paths: [...canaries.files, ...hidden].map(hostPath),
      system: SYSTEM_FOLDERS,
      lent: [...(context.job.sandbox.mounts ?? []), ...hidden],
      proxyPort: INSIDE.proxyPort,
      requests: attempts.map(({ request }) => request),
    };
    const seen = await observe(context, plan, (connection) => upstream.proxy.accept(connection));
    // Only a run shows whether the host will make an overlay.
    const { engine, image, workspace, limits } = (await describeSandbox(context)).description;
    return {
      sandbox: { engine, image, workspace, limits },
      checks: [...isolationChecks(plan, seen), ...proxyChecks(upstream, attempts, seen.replies)],
      probedAt,
      sought: hidden,
      mounts: seen.mounts.filter((mount) => !isSandboxOwn(mount)),
    };
  });
}

function observe(context: JobContext, plan: Plan, accept: Parameters<typeof launch>[1]["accept"]): Promise<Seen> {
  return context.state.scratch.use(async (folder) => {
    const [layer, scratch] = [join(folder, "layer"), join(folder, "run")];
    for (const path of [join(layer, "workspace"), scratch]) mkdirSync(path, { recursive: true });
    const stdout: Buffer[] = [];
    const { finished, log } = await launch(
      { ...context, live: () => undefined },
      {
        argv: [INSIDE.node, OBSERVER_PATH],
        files: { [OBSERVER_PATH]: { content: OBSERVER } },
        // On stdin, so that the observer finds no canary in its own arguments or variables.
        stdin: Buffer.from(JSON.stringify(plan)),
        onStdout: (chunk) => stdout.push(chunk),
        // The engine's own check would stop at the first fault, and the probe names them all.
        unchecked: true,
        wants: "output",
        timeoutMs: TIMEOUT_MS,
        accept,
        layers: [layer],
        scratch,
      },
    );
    if (finished.exitCode === 0 && stdout.length > 0) return JSON.parse(Buffer.concat(stdout).toString()) as Seen;
    const end = finished.limit
      ? `the ${finished.limit} limit`
      : finished.timedOut
        ? "a timeout"
        : `exit ${finished.exitCode}`;
    throw new SealaneError(
      "sandbox_unavailable",
      `The probe did not run to its end inside the sandbox (${end}). Try doctor --host. ${log.subarray(-1000).toString()}`,
    );
  });
}
