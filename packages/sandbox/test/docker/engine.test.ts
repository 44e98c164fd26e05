import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { json } from "node:stream/consumers";
import test, { after } from "node:test";
import { BUSYBOX_IMAGE, SHELL_IMAGE, startDocker } from "../../../../tests/support/docker.ts";
import { eventually, isAlive } from "../../../../tests/support/processes.ts";
import { INSIDE } from "../../src/index.ts";
import { makeBench, setEnv } from "../fixtures/bench.ts";
import { conformance, uniqueSleep } from "../fixtures/conformance.ts";

const docker = await startDocker();
after(() => docker.stop());
process.env.DOCKER_HOST = docker.host;
const settings = { engine: "docker", image: BUSYBOX_IMAGE };
const containers = async (...flags) => (await docker.cli(["ps", "-q", ...flags], { lines: true })).filter(Boolean);

conformance(settings);

test("a killed tool's container has stopped, and the next tool removes it and its own", async (t) => {
  await eventually(async () => (await containers()).length === 0);
  assert.equal((await containers("-a", "--filter", "label=sealane.pid")).length, 1);
  await makeBench(t, settings).spawn([{ script: "true" }]);
  assert.deepEqual(await containers("-a"), []);
  assert.equal(await docker.cli(["volume", "ls", "-q"]), "");
});

test("the engine holds the container as it was asked to, and shows none of its variables", async (t) => {
  const sleep = uniqueSleep();
  const stop = new AbortController();
  const spec = { settings: { limits: { cpus: 0.5, memory_mb: 128 } }, env: { KEY: "made-up-key" } };
  const running = makeBench(t, settings).run(`echo $FROM_IMAGE; setsid ${sleep} & wait`, { spec, stop: stop.signal });
  await eventually(() => isAlive(sleep));
  const inspected = await docker.cli(["inspect", ...(await containers())]);
  stop.abort();
  const [{ HostConfig: host }] = JSON.parse(inspected);
  assert.deepEqual(
    [host.NetworkMode, host.CapDrop, host.ReadonlyRootfs, host.NanoCpus, host.Memory],
    ["none", ["ALL"], true, 5e8, 2 ** 27],
  );
  assert.ok(!inspected.includes("made-up-key"));
  assert.equal((await running).stdout, "yes\n");
});

test("an image with only a shell runs Node and its children, reaches the proxy, and is pinned by id", async (t) => {
  const bench = makeBench(t, { engine: "docker", image: SHELL_IMAGE });
  const client = `require("net").connect(${INSIDE.proxyPort}, "127.0.0.1").end("half-closed").pipe(process.stdout)`;
  const parent = `require("child_process").execFileSync(process.execPath, ["-e", '${client}'], { stdio: "inherit" })`;
  const accept = (connection) => connection.pipe(connection);
  assert.equal((await bench.run("", { argv: ["node", "-e", parent], accept })).stdout, "half-closed");
  const id = await docker.cli(["inspect", "--format", "{{.Id}}", SHELL_IMAGE]);
  assert.equal((await (await bench.open()).describe()).image, id);
});

test("a container that the engine weakened is read back, refused and removed before it starts", async (t) => {
  const paths = [];
  const weakening = createServer(async (request, response) => {
    const { method, url: path } = request;
    paths.push(path);
    const sent = forward({ socketPath: docker.socket, method, path, headers: { "content-type": "application/json" } });
    sent.on("response", (reply) => reply.pipe(response.writeHead(reply.statusCode)));
    if (!path.startsWith("/containers/create")) return void request.pipe(sent);
    const asked = await json(request);
    const weaker = { NetworkMode: "host", CapDrop: [], SecurityOpt: [], ReadonlyRootfs: false, PidsLimit: 0 };
    sent.end(JSON.stringify({ ...asked, HostConfig: { ...asked.HostConfig, ...weaker } }));
  });
  t.after(() => weakening.close());
  await once(weakening.listen(0, "127.0.0.1"), "listening");
  setEnv(t, { DOCKER_HOST: `tcp://127.0.0.1:${weakening.address().port}` });
  await assert.rejects(makeBench(t, settings).run("true"), {
    code: "sandbox_not_isolated",
    message:
      /a network, it has capabilities, it can gain privileges, its root is writable, it has another process limit/,
  });
  assert.ok(!paths.some((path) => path.includes("/start")));
  assert.deepEqual(await containers("-a"), []);
});

test("a file name that cannot travel is an error, not a changed name", async (t) => {
  for (const name of [String.raw`caf\351`, String.raw`é\nx`]) {
    await assert.rejects(makeBench(t, settings).run(`touch "$(printf '${name}')"`), /is not UTF-8 or has a line break/);
  }
});

test("a missing image, a missing shell and a missing engine each name their remedy", async (t) => {
  const bench = makeBench(t, settings);
  const refusal = (message) => ({ code: "sandbox_unavailable", message });
  await assert.rejects(bench.open({ settings: { image: "absent" } }), refusal(/no image absent\. Pull or build/));
  await docker.cli(["import", "-", "empty"], { input: Buffer.alloc(1024) });
  await assert.rejects(bench.run("true", { spec: { settings: { image: "empty" } } }), refusal(/has \/bin\/sh/));
  setEnv(t, { DOCKER_HOST: `unix://${bench.world.path("absent.sock")}` });
  await assert.rejects(bench.open(), refusal(/Start it.*DOCKER_HOST/));
});
