import assert from "node:assert/strict";
import test from "node:test";
import { resolveKey } from "../src/key.ts";

const local = { name: "local", kind: "openai", url: "http://127.0.0.1:1/v1" };

function fromVariable(t, value, name = "local") {
  process.env.MADE_UP_KEY = value;
  t.after(() => delete process.env.MADE_UP_KEY);
  return resolveKey({ ...local, name, key_env: "MADE_UP_KEY" });
}

const refused = (message) => (error) => {
  assert.equal(error.code, "missing_key");
  assert.match(error.message, message);
  assert.doesNotMatch(error.message, /hush/);
  return true;
};

test("a key comes from a variable or a command, less its line ending", async (t) => {
  assert.equal(await fromVariable(t, "hush\r\n"), "hush");
  assert.equal(await resolveKey({ ...local, key_command: "cat; echo hush" }), "hush");
  assert.equal(await resolveKey(local), undefined);
});

test("a key that is empty, or could break a header, is refused and not quoted", async (t) => {
  await assert.rejects(fromVariable(t, " "), refused(/MADE_UP_KEY is not set/));
  await assert.rejects(fromVariable(t, "hush\r\nx-evil: 1"), refused(/one word/));
  await assert.rejects(resolveKey({ ...local, key_command: "true" }), refused(/printed nothing/));
  await assert.rejects(
    resolveKey({ ...local, key_command: "echo hush; echo hush >&2; exit 4" }),
    refused(/exit code 4/),
  );
  await assert.rejects(resolveKey({ ...local, key_command: "yes hush" }), refused(/failed/));
});

test("a subscription's login token is refused by name", async (t) => {
  await assert.rejects(fromVariable(t, "sk-ant-oat01-hush"), refused(/Subscription logins/));
  await assert.rejects(fromVariable(t, "eyJhush.a.b", "native"), refused(/Subscription logins/));
  await assert.rejects(fromVariable(t, "", "native"), refused(/Subscription logins/));
  assert.equal(await fromVariable(t, "eyJhush.a.b"), "eyJhush.a.b");
});

test("a signal ends a key command that hangs", async () => {
  const key_command = "while echo; do sleep 0.2; done | cat";
  await assert.rejects(resolveKey({ ...local, key_command }, AbortSignal.timeout(50)), { name: "TimeoutError" });
});
