import { statSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import { digestOf, SealaneError } from "@sealane/records";
import memoize from "memoize";
import { awaitEnd, withLimit } from "../ending.ts";
import { lowersOf } from "../folders/copy.ts";
import { finished } from "../folders/finished.ts";
import { canOverlay } from "../folders/overlay.ts";
import { fingerprint, systemFingerprint } from "../host/fingerprint.ts";
import type { Finished, Run, Sandbox, SandboxSpec } from "../interface.ts";
import { refuseIfAny } from "../isolation.ts";
import { limitsFor } from "../limits.ts";
import { invocationOf, type Plan } from "./arguments.ts";
import { hostParents, makeCgroup } from "./cgroups.ts";
import { launch } from "./launch.ts";
import { layOutCopy, layOutOverlay } from "./layout.ts";
import { liveFaults } from "./live-check.ts";
import { mountsOf } from "./mounts.ts";
import { findProgram, StartFailure } from "./program.ts";
import { commandScript } from "./scripts.ts";
import { type View, viewOf } from "./view.ts";
import { watch } from "./watchdog.ts";

const hostMemory = memoize(() => Math.min(totalmem(), process.constrainedMemory() || Infinity));

export async function openBubblewrap(spec: SandboxSpec): Promise<Sandbox> {
  const program = await findProgram();
  const view = viewOf(spec);
  const limits = limitsFor(spec.settings, hostMemory());
  const wanted = spec.settings.workspace ?? "auto";
  const hasOverlay = program.has("--overlay");
  if (wanted === "overlay" && !hasOverlay) throw noOverlay("this bubblewrap is older than 0.11");

  /** The ways to start, best first. Only the kernel can tell whether it will make an overlay, so they are tried. */
  const waysFor = async (run: Run): Promise<{ overlay: boolean; shield: boolean }[]> => {
    const isPossible = wanted !== "copy" && hasOverlay && (await canOverlay(run.scratch, lowersOf(run, "workspace")));
    if (wanted === "overlay" && !isPossible) {
      throw noOverlay("the state has another owner or group, or its file system has no extended attributes");
    }
    const overlays = wanted === "overlay" ? [true] : isPossible ? [true, false] : [false];
    const shields = hasOverlay && view.mounts.length > 0 ? [true, false] : [false];
    return shields.flatMap((shield) => overlays.map((overlay) => ({ overlay, shield })));
  };

  return {
    async describe() {
      const { cpus, ...always } = limits;
      return {
        engine: "bwrap",
        workspace: wanted === "overlay" || (wanted === "auto" && hasOverlay && !program.fellBack) ? "overlay" : "copy",
        limits: { ...always, ...(cpus && hostParents().cpu ? { cpus } : {}) },
        get toolchain() {
          return digestOf(systemFingerprint(view.found) + fingerprint(view.named));
        },
      };
    },

    async run(run) {
      const ways = await waysFor(run);
      for (let index = 0; ; index++) {
        run.signal.throwIfAborted();
        const { overlay = false, shield = false } = ways[index] ?? {};
        const isLast = index === ways.length - 1;
        const key = JSON.stringify([overlay && statSync(run.scratch).dev, shield && view.mounts]);
        if (!isLast && program.refused.has(key)) continue;
        const folder = join(run.scratch, `${index}`);
        const layout = await (overlay ? layOutOverlay : layOutCopy)(run, folder);
        if (wanted === "auto") program.fellBack = !overlay;
        try {
          return await execute(run, { program, layout, mounted: mountsOf(view, shield), limits, folder }, view);
        } catch (error) {
          if (isLast || !(error instanceof StartFailure && error.isOverlay)) throw error;
          program.refused.add(key);
        }
      }
    },
  };
}

function noOverlay(cause: string): SealaneError {
  const message = `The workspace cannot be an overlay: ${cause}. Set sandbox.workspace to "auto" or "copy".`;
  return new SealaneError("sandbox_unavailable", message);
}

async function execute(run: Run, plan: Plan, view: View): Promise<Finished> {
  const { program, layout, limits, folder } = plan;
  const invocation = invocationOf(run, plan);
  const cgroup = makeCgroup(hostParents(), limits);
  try {
    const { pid, start, kill, close } = await launch(run, program.path, invocation, cgroup);
    try {
      if (!run.unchecked) refuseIfAny(liveFaults(pid, view.hidden), `what ${program.path} is`);
      const limitHit = watch({ pid, folder, cgroup, limits, kill });
      const ended = awaitEnd(run, start(commandScript(run, view.env, limits)), kill);
      const [limit] = await Promise.all([ended.then(limitHit, limitHit), ended]);
      return finished(run, layout, withLimit(await ended, limit));
    } finally {
      await close();
    }
  } finally {
    await cgroup.remove();
  }
}
