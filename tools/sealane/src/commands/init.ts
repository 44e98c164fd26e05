import { existsSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { jobSchema, parseOrThrow, SealaneError } from "@sealane/records";
import { resolveBase } from "@sealane/repo";
import { command } from "@sealane/stage";

const JOBS = "jobs.ndjson";
const CONFIG = "sealane.json";

export const initCommand = command({
  usage: "init [repo]",
  summary: `Look at a repository, and write ${JOBS} and ${CONFIG} for it in this folder`,
  examples: [['sealane init --prompt "Make range() include its end."', "A job for the repository in this folder"]],
  positionals: { repo: { type: "string", default: "." } },
  options: {
    prompt: { type: "string", default: "Make the failing tests pass.", requiresArg: true, describe: "The task" },
    id: { type: "string", default: "first", requiresArg: true, describe: "The job's id, which names its branch" },
    backend: { choices: ["codex", "claude", "opencode", "devin"], default: "codex", describe: "The agent" },
    model: { type: "string", requiresArg: true, describe: "Default: the agent's own" },
    kind: { choices: ["npm", "pnpm", "pytest", "cargo"], describe: "For a repository that is several" },
    test: { type: "string", requiresArg: true, describe: "The test command, in place of the one found" },
  },
  async run({ repo, prompt, id, backend, model, kind, test }, session) {
    if (existsSync(JOBS)) throw new SealaneError("invalid_usage", `${JOBS} exists already. Edit it, or move it away.`);
    const { detectRecipes } = await import("../init/detect.ts");
    const recipes = await detectRecipes((await resolveBase(resolve(repo), "HEAD")).repo);
    const recipe = recipes.find((each) => !kind || each.kind === kind);
    const testCommand = test ?? recipe?.test;
    if (!testCommand) {
      const sought = kind ?? "npm, pnpm, pytest or cargo";
      throw new SealaneError(
        "invalid_input",
        `No committed file shows ${sought} tests. Give their command with --test.`,
      );
    }

    const job = { id, repo, prompt, agent: { backend, model }, setup: recipe?.setup, verify: { command: testCommand } };
    parseOrThrow(jobSchema, job, "invalid_usage");
    writeFileSync(JOBS, `${JSON.stringify(job)}\n`, { flag: "wx" });
    session.note(`Wrote ${JOBS}. It tests with: ${testCommand}`);

    const config = `${JSON.stringify({ gateways: {}, sandbox: { env: { ...recipe?.env } } }, null, 2)}\n`;
    const hasConfig = existsSync(CONFIG);
    if (!hasConfig) writeFileSync(CONFIG, config, { flag: "wx" });
    session.note(hasConfig ? `Kept your ${CONFIG}.` : `Wrote ${CONFIG}.`);

    const others = recipes.filter((each) => each !== recipe).map((each) => `--kind ${each.kind}`);
    if (others.length > 0) session.note(`This repository would also suit ${others.join(" or ")}.`);
    if (!testCommand.includes("$REPORT")) {
      session.note(
        "Only the exit code will be judged. For stronger evidence, have it write JUnit XML or TAP to $REPORT.",
      );
    }
    session.note(`Next: sealane check ${JOBS}, which spends no tokens. Then: sealane run ${JOBS} --push .`);
    return 0;
  },
});
