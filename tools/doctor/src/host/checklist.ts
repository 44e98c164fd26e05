import { BACKEND_NAMES, BACKENDS, EXIT_CODES, SealaneError } from "@sealane/records";
import { tryGit } from "@sealane/repo";
import { locateDocker } from "@sealane/sandbox";
import { loadConfig, type Session } from "@sealane/stage";
import { findAgentProgram } from "@sealane/workspace";
import { attempt, type Check } from "./check.ts";
import { checkKeys } from "./keys.ts";
import { checkSandbox } from "./sandbox.ts";
import { showChecklist } from "./show.ts";

const GIT_TIMEOUT_MS = 60_000;

/** `doctor --host`: the checklist on stderr, and on stdout a record a failure, then one with every check. */
export async function examineHost(configFlag: string | undefined, session: Session): Promise<number> {
  const { config, path } = await loadConfig(configFlag, (hint) => session.note(hint));
  const checks: Check[] = [
    { name: "config", status: "ok", message: path ?? "None, so the defaults apply." },
    await checkGit(session.signal),
    ...(await checkSandbox(config.sandbox, await session.state(), session.signal)),
    await checkDocker(),
    ...(await checkAgents()),
    ...(await checkKeys(config)),
  ];
  session.signal.throwIfAborted();

  const failed = checks.filter(({ status }) => status === "fail");
  // On a terminal the records would only bury the checklist, which says the same.
  if (session.quiet || !process.stdout.isTTY || !process.stderr.isTTY) {
    for (const { name, code, message } of failed) await session.write({ ok: false, check: name, code, message });
    await session.write({ ok: failed.length === 0, findings: failed.length, checks });
  }
  if (!session.quiet) showChecklist(checks, session);
  return failed.length === 0 ? 0 : EXIT_CODES.fail;
}

function checkGit(signal: AbortSignal): Promise<Check> {
  return attempt("git", "fail", async () => {
    const { exitCode, stdout, stderr } = await tryGit(["--version"], { signal, timeoutMs: GIT_TIMEOUT_MS });
    if (exitCode === 0) return stdout.toString().trim();
    throw new SealaneError("git_failed", `git does not run (${stderr}). Install git, or add its folder to PATH.`);
  });
}

function checkDocker(): Promise<Check> {
  return attempt("docker", "absent", () => `At ${locateDocker()}. Only a config that chooses Docker tries it.`);
}

function checkAgents(): Promise<Check[]> {
  const withPrograms = BACKEND_NAMES.filter((backend) => BACKENDS[backend].needsPrompt);
  return Promise.all(
    withPrograms.map((backend) => attempt(`agent ${backend}`, "absent", () => findAgentProgram(backend).executable)),
  );
}
