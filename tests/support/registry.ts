import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";

const NAMES = ["left", "right"];

/**
 * A registry on loopback for npm, pip and cargo, with the packages `left` and `right` at 1.0.0.
 * With a `token`, it serves only requests that carry it. `wheels` adds Python packages, as files by name.
 */
export async function startRegistry(t, world, { token, wheels = {} } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const body = files[request.url];
    const isRefused = token && !request.headers.authorization?.includes(token);
    const type = request.url.startsWith("/simple/") ? "text/html" : "application/json";
    response.writeHead(isRefused ? 401 : body ? 200 : 404, { "content-type": type }).end(isRefused ? "" : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${server.address().port}`;
  const url = `http://${host}`;

  const pack = (folder, contents, command) => {
    world.write(contents, `registry/${folder}`);
    return execFileSync("sh", ["-c", command], { cwd: world.path("registry", folder) });
  };
  const files = Object.assign(
    { "/cargo/config.json": JSON.stringify({ dl: `${url}/crates/{crate}` }) },
    ...NAMES.flatMap((name) => [npmPackage, wheel, crate].map((make) => make(name, pack, url))),
    ...Object.entries(wheels).map(([name, modules]) => wheel(name, pack, url, modules)),
  );
  return { host, url, requests };
}

function npmPackage(name, pack, url) {
  const manifest = { name, version: "1.0.0" };
  const contents = {
    "package/package.json": JSON.stringify(manifest),
    "package/index.js": `module.exports = "${name}";`,
  };
  const tarball = pack(`npm-${name}`, contents, "tar cz package");
  const path = `/${name}/-/${name}-1.0.0.tgz`;
  const dist = { tarball: url + path, integrity: `sha512-${hash("sha512", tarball, "base64")}` };
  const versions = { "1.0.0": { ...manifest, dist } };
  return { [`/${name}`]: JSON.stringify({ name, "dist-tags": { latest: "1.0.0" }, versions }), [path]: tarball };
}

function wheel(name, pack, _url, modules = { [`${name}.py`]: `NAME = "${name}"\n` }) {
  const info = `${name}-1.0.0.dist-info`;
  const contents = {
    ...modules,
    [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: 1.0.0\n`,
    [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`${info}/RECORD`]: "",
  };
  const file = `${name}-1.0.0-py3-none-any.whl`;
  return {
    [`/simple/${name}/`]: `<!DOCTYPE html><a href="/wheels/${file}">${file}</a>`,
    [`/wheels/${file}`]: pack(`pip-${name}`, contents, "/usr/bin/python3 -m zipfile -c ../w.zip * && cat ../w.zip"),
  };
}

function crate(name, pack) {
  const contents = {
    [`${name}-1.0.0/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`,
    [`${name}-1.0.0/src/lib.rs`]: `pub const NAME: &str = "${name}";\n`,
  };
  const archive = pack(`cargo-${name}`, contents, `tar cz ${name}-1.0.0`);
  const entry = { name, vers: "1.0.0", deps: [], features: {}, cksum: hash("sha256", archive), yanked: false };
  return {
    [`/cargo/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`]: JSON.stringify(entry),
    [`/crates/${name}`]: archive,
  };
}
