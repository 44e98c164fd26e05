import { blankText, startProxy, tunnelPolicy } from "@sealane/proxy";
import { type Denial, keysInVariables, listSome, SealaneError, type Setup, spellingsOf } from "@sealane/records";
import type { Finished } from "@sealane/sandbox";
import { type Base, newFolder, prepare } from "../base.ts";
import { proxyEnvironment } from "../proxy-environment.ts";
import { launch } from "../run/launch.ts";
import { removeCredentials } from "./credentials.ts";
import { filesRead, onPlainFolder, trackingReads } from "./reads.ts";
import { keepUntracked } from "./reset.ts";

const NO_DNS = /getaddrinfo (EAI_AGAIN|ENOTFOUND)|failure in name resolution|Could not resolve host/;
const LOG_END_BYTES = 2000;

interface Order {
  setup: Setup;
  tree: string;
  /** The input that a patch changed. Absent for the base. */
  changed: string | undefined;
  /** The empty folder that takes the result. */
  layer: string;
}

/** Runs the setup command on one tree, and leaves what it installed as a layer. */
export function install(base: Base, order: Order): Promise<{ installed: string[]; read: string[] | null }> {
  const { context, snapshot } = base;
  const { setup, tree, changed, layer } = order;
  const variables = variablesFor(order);
  const keys = keysInVariables(Object.keys(variables), variables);
  const secrets = keys.map(({ value }) => value);
  const argv = ["sh", "-c", setup.command];
  const tracksReads = !changed && !setup.inputs;

  return context.state.scratch.use(async (folder) => {
    const prepared = await prepare(base, tree, folder);
    const proxy = startProxy({ policy: tunnelPolicy(setup.egress), key: undefined });
    let denied: Denial[] = [];
    // The proxy listens even with no hosts allowed, so that a failure can name the host that was wanted.
    const { finished, log } = await launch(tracksReads ? onPlainFolder(context) : context, {
      ...(tracksReads ? trackingReads(argv) : { argv }),
      env: { ...proxyEnvironment(setup.egress), ...variables },
      secrets,
      accept: (connection) => proxy.accept(connection),
      timeoutMs: setup.timeout_s * 1000,
      layers: [snapshot],
      prepared,
      scratch: newFolder(folder, "run"),
    }).finally(async () => ({ denied } = await proxy.close()));
    const refused = new Set(denied.map(({ target }) => blankText(target, secrets.flatMap(spellingsOf))));
    if (finished.exitCode !== 0) throw failure(order, finished, [...refused], log);

    const read = tracksReads ? await filesRead(finished) : null;
    if (tracksReads && !read) {
      context.note(
        "this file system does not show what setup read, so each patch runs it again. Name setup.inputs to avoid that.",
      );
    }
    const whole = newFolder(folder, "whole");
    await finished.keepAsLayer(whole);
    const installed = keepUntracked({ from: whole, to: layer, snapshot, prepared });
    await removeCredentials(layer, keys, context.signal);
    return { installed, read };
  });
}

// Setup runs a tree's own code, such as install scripts, and a patch's code is the agent's.
function withheldFrom({ setup, changed }: Order): string[] {
  if (!changed || setup.env_for_patches) return [];
  return setup.env.filter((name) => !process.env[name] || keysInVariables([name], process.env).length > 0);
}

function variablesFor(order: Order): Record<string, string> {
  const withheld = withheldFrom(order);
  const names = order.setup.env.filter((name) => !withheld.includes(name));
  const unset = names.filter((name) => !process.env[name]);
  if (unset.length > 0) {
    throw new SealaneError(
      "setup_failed",
      `setup.env: ${listSome(unset)} must be set for this tool. Export it and run again.`,
    );
  }
  return Object.fromEntries(names.map((name) => [name, String(process.env[name])]));
}

function failure(order: Order, { exitCode, timedOut, limit }: Finished, refused: string[], log: Buffer): SealaneError {
  const { setup, changed } = order;
  const withheld = withheldFrom(order);
  const sentences = [
    timedOut && `setup ran past its ${setup.timeout_s} s. Raise setup.timeout_s.`,
    limit && `setup hit the ${limit} limit. Raise it in sandbox.limits.`,
    !timedOut && !limit && `setup exited with ${exitCode}.`,
    changed && `It works on the base, and ran again because the patch changes ${changed}.`,
    withheld.length > 0 &&
      `A patch's code does not get ${listSome(withheld)}. To trust the agent with that, set setup.env_for_patches.`,
    refused.length > 0 && `The proxy refused ${listSome(refused)}: add what it needs to setup.egress.`,
    NO_DNS.test(log.toString()) &&
      "A program went round the proxy, and has no network. Point it at HTTPS_PROXY, or skip it, as with npm's --ignore-scripts.",
    log.length > 0 && `The end of its log:\n${log.subarray(-LOG_END_BYTES).toString().trim()}`,
  ];
  const blamesPatch = changed && exitCode !== null && withheld.length === 0;
  return new SealaneError(blamesPatch ? "setup_broken" : "setup_failed", sentences.filter(Boolean).join(" "));
}
