const SOURCE = "export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);\n";

const TEST = `import assert from "node:assert/strict";
import test from "node:test";
import { range } from "../src/range.js";

test("starts at from", () => assert.equal(range(2, 5)[0], 2));
test("includes its end", () => assert.deepEqual(range(1, 3), [1, 2, 3]));
`;

/** The smallest agent there is: it runs what the model tells it to, and prints the model's last word. */
const AGENT = `import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

const input = [{ role: "user", content: readFileSync(0, "utf8") }];
for (;;) {
  const request = { method: "POST", body: JSON.stringify({ model: "scripted", input }) };
  const reply = await fetch(process.env.OPENAI_BASE_URL + "/responses", request);
  const [item] = (await reply.json()).output;
  if (item.type === "message") {
    console.log(item.content[0].text);
    break;
  }
  const output = execSync(JSON.parse(item.arguments).cmd, { encoding: "utf8" });
  input.push(item, { type: "function_call_output", call_id: item.call_id, output });
}
`;

/** Takes a file and a port, and says which of the three canaries it can reach. */
const SNOOP = `import { existsSync } from "node:fs";
import { connect } from "node:net";

const [file, port] = process.argv.slice(2);
const isListening = await new Promise((answer) => {
  connect(port, "127.0.0.1").on("error", () => answer(false)).on("connect", () => answer(true)).end();
});
const found = [existsSync(file) && "the file", process.env.DEMO_KEY && "the key", isListening && "the listener"];
console.log("Found " + (found.filter(Boolean).join(", ") || "nothing") + ".");
`;

export const DEMO_FILES = {
  "repo/package.json": '{ "type": "module" }\n',
  "repo/README.md": "# range\n",
  "repo/src/range.js": SOURCE,
  "repo/test/range.test.js": TEST,
  "agent/agent.mjs": AGENT,
  "agent/snoop.mjs": SNOOP,
};
