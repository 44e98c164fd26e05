import { join } from "node:path";
import { startScriptedModel } from "../../tools/sealane/src/scripted-model/index.ts";
import { ROOT } from "./world.ts";

export const DISPATCHED = "netprobe | g5-gate | dispatch";

/** Made up, and known only to the scripted gateway. */
export const GATEWAY_KEY = "scripted-key-5d1c07aa93e2";

/** A real CLI, with a model of its maker's, on the gateway that `useScriptedGateway` sets up for it. */
export const AGENTS = {
  codex: { backend: "codex", model: "gpt-5.5", gateway: "scripted" },
  claude: { backend: "claude", model: "claude-opus-5-6", gateway: "scripted-anthropic" },
  opencode: { backend: "opencode", model: "openai/gpt-5.5", gateway: "scripted" },
};

/** Puts the real CLIs on a world's PATH, and a scripted model in its config as the gateways of `AGENTS`. */
export async function useScriptedGateway(t, world, script) {
  const model = await startScriptedModel(script);
  t.after(() => model.close());
  const gateway = { url: model.url, key_env: "SCRIPTED_KEY" };
  const gateways = {
    scripted: { kind: "openai", ...gateway },
    "scripted-anthropic": { kind: "anthropic", ...gateway },
  };
  world.write({ "sealane.json": JSON.stringify({ gateways }) });
  world.env.SCRIPTED_KEY = GATEWAY_KEY;
  world.env.PATH += `:${join(ROOT, "node_modules/.bin")}`;
  return model;
}

/** A shell command that asks the job's gateway once, prints the reply, and fails unless the status is 200. */
export const ASK_GATEWAY = `node -e '
  const body = JSON.stringify({ model: process.env.SEALANE_MODEL, messages: [] });
  fetch(process.env.OPENAI_BASE_URL + "/chat/completions", { method: "POST", body }).then(async (reply) => {
    console.log(await reply.text());
    process.exitCode = reply.ok ? 0 : 1;
  })'`;

/** Every string in a request's body, at any depth. */
export function textsIn(value) {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}
