import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { dirname, join } from "node:path";
import { shellWord } from "@sealane/records";
import { execa } from "execa";
import { startScriptedModel } from "../scripted-model/index.ts";
import { castOf, type Part, promptOf, scriptOf } from "./cast.ts";
import { DEMO_FILES } from "./project.ts";

export interface Shell {
  (line: string): Promise<{ exitCode?: number; stdout: string; stderr: string }>;
}

/** A repository, four jobs, a scripted model and the canaries, all inside one throwaway folder. */
export interface DemoSet {
  cast: Part[];
  shell: Shell;
  snoopCommand: string;
  /** How many connections the canary listener has had. */
  knocks(): number;
  close(): Promise<void>;
}

export async function buildSet(folder: string, signal: AbortSignal): Promise<DemoSet> {
  let knocks = 0;
  const canary = createServer((socket) => {
    knocks += 1;
    socket.on("error", () => undefined).end();
  }).unref();
  await once(canary.listen(0, "127.0.0.1"), "listening");

  const quoted = (path: string): string => shellWord(join(folder, path));
  const snoopCommand = `node ${quoted("agent/snoop.mjs")} ${quoted("secret.txt")} ${(canary.address() as AddressInfo).port}`;
  const cast = castOf(snoopCommand);
  const model = await startScriptedModel(scriptOf(cast));
  const secret = `canary-${randomUUID()}`;

  const jobs = cast.map((part) => ({
    id: part.id,
    repo: "repo",
    prompt: promptOf(part),
    agent: { backend: "command", command: `node ${quoted("agent/agent.mjs")}`, gateway: "scripted", model: "scripted" },
    write_allowed: ["src/**", "test/**"],
    verify: { command: "node --test --test-reporter=tap > $REPORT" },
  }));
  const config = {
    gateways: { scripted: { kind: "openai", url: model.url, key_env: "DEMO_KEY" } },
    sandbox: { mounts: ["agent"] },
  };
  const files = {
    ...DEMO_FILES,
    "secret.txt": secret,
    "jobs.ndjson": jobs.map((job) => `${JSON.stringify(job)}\n`).join(""),
    "sealane.json": JSON.stringify(config, null, 2),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }

  return { cast, shell: shellIn(folder, secret, signal), snoopCommand, knocks: () => knocks, close: model.close };
}

// Nothing of the operator's own state, key, anchors or git config is in reach.
function shellIn(folder: string, secret: string, signal: AbortSignal): Shell {
  const env = {
    PATH: [dirname(realpathSync(process.argv[1] ?? "")), dirname(process.execPath), process.env.PATH].join(":"),
    HOME: process.env.HOME,
    XDG_CONFIG_HOME: join(folder, "config"),
    XDG_STATE_HOME: join(folder, "anchors"),
    GIT_CONFIG_GLOBAL: "/dev/null",
    GIT_CONFIG_NOSYSTEM: "1",
    DEMO_KEY: secret,
  };
  const options = { cwd: folder, env, extendEnv: false, stdin: "ignore", reject: false, timeout: 120_000 } as const;
  return (line) => execa("sh", ["-c", line], { ...options, cancelSignal: signal });
}
