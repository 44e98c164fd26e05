import { lstatSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { clip, configSchema, jobSchema, listSome, parseOrThrow, SealaneError } from "@sealane/records";
import { isTracked, resolveBase } from "@sealane/repo";
import { command } from "@sealane/stage";

const JOBS = "jobs.ndjson";
const CONFIG = "sealane.json";
const GATEWAY = "local";

export const initCommand = command({
  usage: "init [repo]",
  summary: `Look at a repository, and write ${JOBS} and ${CONFIG} for it in this folder`,
  examples: [
    ['sealane init --prompt "Make range() include its end."', "A job for the repository in this folder"],
    ["sealane init app --gateway http://127.0.0.1:4000/v1 --key-env LOCAL_KEY", "Use a model server of your own"],
  ],
  positionals: { repo: { type: "string", default: ".", describe: "The repository" } },
  options: {
    prompt: { type: "string", default: "Make the failing tests pass.", describe: "The task" },
    id: { type: "string", default: "first", describe: "The job's id, which names its branch" },
    backend: { choices: ["codex", "claude", "opencode"], default: "codex", describe: "The agent" },
    model: { type: "string", describe: "The model. Default: the agent's own" },
    gateway: {
      type: "string",
      describe: "A model server's URL, or its name in your config. Default: the vendor's API",
    },
    "key-env": { type: "string", implies: "gateway", describe: "The variable that holds the key for that URL" },
    kind: { choices: ["npm", "pnpm", "pytest", "cargo"], describe: "The kind of project, if several fit" },
    test: { type: "string", describe: "The test command, in place of the one found" },
  },
  async run({ repo, prompt, id, backend, model, gateway, "key-env": key_env, kind, test }, session) {
    const note = (message: string): void => session.note(message);
    const url = gateway?.includes("://") ? gateway : undefined;
    if (backend === "opencode" && !model?.includes("/"))
      throw new SealaneError("invalid_usage", "opencode needs --model PROVIDER/MODEL, as in openai/gpt-5.5.");
    if (await isPresent(JOBS)) throw new SealaneError("invalid_usage", `${JOBS} exists. Edit it, or move it away.`);
    const hasConfig = await isPresent(CONFIG);
    if (hasConfig && url)
      throw new SealaneError("invalid_usage", `${CONFIG} exists. Add the gateway there, and give --gateway its name.`);

    const { detectRecipes } = await import("../init/detect.ts");
    const recipes = await detectRecipes(await resolveBase(resolve(repo), "HEAD"), note);
    const recipe = recipes.find((each) => !kind || each.kind === kind);
    const tests = test ?? recipe?.test;
    if (!tests) {
      const sought = kind ?? "npm, pnpm, pytest or cargo";
      throw new SealaneError("invalid_input", `No committed file shows ${sought} tests. Give a command with --test.`);
    }

    const agent = { backend, model, gateway: url ? GATEWAY : gateway };
    const job = { id, repo, prompt, agent, setup: await recipe?.setup(), verify: { command: tests } };
    const gateways = url ? { [GATEWAY]: { kind: backend === "claude" ? "anthropic" : "openai", url, key_env } } : {};
    const config = { gateways, sandbox: { mounts: [], env: {} } };
    parseOrThrow(jobSchema, job, "invalid_usage");
    parseOrThrow(configSchema, config, "invalid_usage");
    writeFileSync(JOBS, `${JSON.stringify(job)}\n`, { flag: "wx" });
    if (!hasConfig) writeFileSync(CONFIG, `${JSON.stringify(config, null, 2)}\n`, { flag: "wx" });

    note(hasConfig ? `Wrote ${JOBS}, and kept your ${CONFIG}.` : `Wrote ${JOBS} and ${CONFIG}.`);
    if (job.setup) note(`Setup, which may reach ${job.setup.egress.join(" and ")}: ${clip(job.setup.command, 1000)}`);
    note(`Tests: ${clip(tests, 1000)}`);
    const leftOut = test ? [] : (recipe?.leftOut ?? []).map((step) => `"${clip(step, 100)}"`);
    if (leftOut.length > 0) note(`Left out of the project's test script: ${listSome(leftOut)}.`);
    if (!tests.includes("$REPORT"))
      note("Only the exit code will be judged. For stronger evidence, write JUnit XML or TAP to $REPORT.");
    const others = recipes.filter((each) => each !== recipe).map((each) => `--kind ${each.kind}`);
    if (others.length > 0) note(`This repository would also suit ${others.join(" or ")}.`);
    note(`Try setup and tests, for no tokens: sealane check ${JOBS}`);
    note(`Run the job: sealane run ${JOBS} --push . > records.ndjson`);
    return 0;
  },
});

/** Whether the operator has this file. One that came with a repository could name any host, mount or key. */
async function isPresent(name: string): Promise<boolean> {
  if (!lstatSync(name, { throwIfNoEntry: false })) return false;
  if (!(await isTracked(resolve(name)))) return true;
  throw new SealaneError(
    "invalid_usage",
    `git tracks ${name}, so it belongs to the repository. Work from another folder, with: sealane init REPO`,
  );
}
