import type Docker from "dockerode";
import { awaitEnd, type Outcome, withLimit } from "../ending.ts";
import { AGENT, STDIN_FILE } from "../guest.ts";
import { INSIDE, type Limit, type Run } from "../interface.ts";
import { networkFaults, refuseIfAny } from "../isolation.ts";
import { inTime, promptly, readStreams } from "./client.ts";
import { type Keeper, startKeeper } from "./keeper.ts";
import { startRelay } from "./relay.ts";

const WATCH_INTERVAL_MS = 500;

export const SUSPECT = "the Docker Engine's configuration and plugins";

/** Runs the command in a container that has not started, and leaves the container stopped. */
export async function execute(container: Docker.Container, run: Run, env: Record<string, string>): Promise<Outcome> {
  const keeper = await startKeeper(container);
  let closeRelay: (() => void) | undefined;
  try {
    const first = await keeper.report();
    if (!first) throw new Error("the container ended as soon as it started");
    if (!run.unchecked) refuseIfAny(networkFaults(first.devices), SUSPECT);
    closeRelay = run.accept && (await startRelay(container, run.accept));
    run.signal.throwIfAborted();
    const outcome = await runCommand(container, keeper, run, env);
    keeper.release();
    await container.wait(promptly());
    return outcome;
  } finally {
    keeper.release();
    closeRelay?.();
  }
}

async function runCommand(
  container: Docker.Container,
  keeper: Keeper,
  run: Run,
  env: Record<string, string>,
): Promise<Outcome> {
  // The variables go with the exec, which unlike the container's own cannot be inspected.
  const exec = await container.exec({
    Cmd: ["/bin/sh", "-c", `exec "$@" <${STDIN_FILE}`, "sh", ...run.argv],
    Env: Object.entries(env).map(([name, value]) => `${name}=${value}`),
    User: `${AGENT.id}:${AGENT.id}`,
    WorkingDir: INSIDE.workspace,
    AttachStdout: true,
    AttachStderr: true,
    ...promptly(),
  });
  const stream = await inTime(exec.start({ hijack: true }));

  let limit: Limit | undefined;
  let isKilled = false;
  const kill = (): void => {
    isKilled = true;
    keeper.release();
    // An engine that has stopped answering would never close the stream.
    inTime(container.wait()).catch(() => stream.destroy());
  };
  const look = async (): Promise<void> => {
    const report = await keeper.report();
    limit ??= report?.limit;
    // The kernel may pick the keeper itself when memory runs out.
    if (!report && (await container.inspect(promptly())).State.OOMKilled) limit ??= "memory";
    if (limit) kill();
    else if (!report && !isKilled) throw new Error("the container was stopped from outside");
  };
  const watcher = setInterval(() => look().catch(() => stream.destroy()), WATCH_INTERVAL_MS);
  const exited = readStreams(container, stream, run.onOutput).then(async () => {
    if (!isKilled) await look();
    if (isKilled) return null;
    const { ExitCode, Running } = await exec.inspect(promptly());
    if (Running || ExitCode === null) throw new Error("the connection to the command was lost");
    return ExitCode;
  });
  try {
    const outcome = await awaitEnd(run, exited, kill);
    return withLimit(outcome, limit);
  } finally {
    clearInterval(watcher);
    stream.destroy();
  }
}
