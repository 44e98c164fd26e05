import { accessSync, constants, existsSync, mkdirSync, mkdtempSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { clip, problemOf, resolveSandbox, type SandboxSettings, SealaneError, throwIfAny } from "@sealane/records";
import { type Description, INSIDE, limitProblem, openSandbox } from "@sealane/sandbox";
import { removeFolder, type State } from "@sealane/store";
import { attempt, type Check } from "./check.ts";

const TIMEOUT_MS = 60_000;
const OUTPUT_LENGTH = 500;

// All that a job's runs rest on: a shell, a workspace to write in, and Sealane's own Node.
const TRIAL = ["sh", "-c", 'echo > trial && "$0" -e 0', INSIDE.node];

/** Runs a command in a real sandbox, and says what that showed of the workspace and the limits. */
export async function checkSandbox(settings: SandboxSettings, state: State, signal: AbortSignal): Promise<Check[]> {
  const place = await attempt("state", "fail", () => {
    accessSync(nearestFolder(state.root), constants.W_OK);
    return `${state.root} can be written.`;
  });
  if (place.status !== "ok") return [place];
  try {
    const description = await runTrial(resolveSandbox(settings), state, signal);
    const { engine, image } = description;
    const message = `${engine} ran a command${image ? ` in ${image}` : ""}, and the live check found it isolated.`;
    const started: Check = { name: "sandbox", status: "ok", message };
    return [place, started, workspaceMode(description, settings), limitsInForce(description, settings)];
  } catch (error) {
    signal.throwIfAborted();
    return [place, { name: "sandbox", status: "fail", ...problemOf(error) }];
  }
}

async function runTrial(settings: SandboxSettings, state: State, signal: AbortSignal): Promise<Description> {
  const sandbox = await openSandbox({ settings, hidden: [homedir(), ...state.privatePaths], programs: [], env: {} });
  // Whether an overlay works depends on the state's file system, so the trial runs there.
  const folder = mkdtempSync(join(nearestFolder(state.root), ".sealane-doctor-"));
  try {
    const [layer, scratch] = [join(folder, "layer"), join(folder, "run")];
    for (const path of [join(layer, "workspace"), scratch]) mkdirSync(path, { recursive: true });
    let output = "";
    const { exitCode, limit } = await sandbox.run({
      argv: TRIAL,
      layers: [layer],
      scratch,
      signal,
      timeoutMs: TIMEOUT_MS,
      wants: "output",
      accept: (connection) => connection.destroy(),
      onOutput: (chunk) => void (output = clip(output + chunk.toString(), OUTPUT_LENGTH)),
    });
    throwIfAny(limit && limitProblem(limit));
    if (exitCode === 0) return await sandbox.describe();
    throw new SealaneError(
      "sandbox_unavailable",
      `The sandbox started, but Node did not run in it (${output.trim() || "it gave no reason"}). Check sandbox.env, sandbox.limits and any image.`,
    );
  } finally {
    removeFolder(folder);
  }
}

function nearestFolder(path: string): string {
  return existsSync(path) ? path : nearestFolder(dirname(path));
}

function workspaceMode({ workspace }: Description, settings: SandboxSettings): Check {
  if (workspace === "overlay") return { name: "workspace", status: "ok", message: "overlay: cost follows the change." };
  const message = "copy: each run copies the repository.";
  if (settings.workspace === "copy") return { name: "workspace", status: "ok", message };
  const remedy = "For an overlay, use bubblewrap 0.11 or later, and keep the state on a local disk, in your own group.";
  return { name: "workspace", status: "warn", message: `${message} ${remedy}` };
}

function limitsInForce({ limits }: Description, settings: SandboxSettings): Check {
  const message = `${
    Object.entries(limits)
      .map(([name, value]) => `${name} ${value}`)
      .join(", ") || "none"
  }.`;
  const ignored = Object.keys(settings.limits ?? {}).filter((name) => !(name in limits));
  if (ignored.length === 0) return { name: "limits", status: "ok", message };
  const remedy = "Kernel limits need cgroups, as a systemd user session has. disk_mb needs bubblewrap.";
  return { name: "limits", status: "warn", message: `${message} Not enforced here: ${ignored.join(", ")}. ${remedy}` };
}
