#!/usr/bin/env node
// Each file in dist/bin is a copy of this one. It runs the bundle of its own name from V8's code cache, which
// spares compiling it. Another version of Node rejects the cache and compiles as usual.
const { readdirSync, readFileSync } = require("node:fs");
const { basename, join } = require("node:path");
const { Script } = require("node:vm");

const lib = join(__dirname, "../lib");
const loaded = {};

function load(name) {
  if (!loaded[name]) {
    const filename = join(lib, `${name}.js`);
    const script = new Script(readFileSync(filename, "utf8"), {
      filename,
      cachedData: readFileSync(`${filename}.cache`),
    });
    loaded[name] = { exports: {} };
    script.runInThisContext()(
      loaded[name],
      (id) => (id.startsWith("./apart-") ? load(id) : require(id)),
      filename,
      lib,
    );
  }
  return loaded[name].exports;
}

function start(name, argv) {
  const [first, ...rest] = argv;
  if (name === "sealane" && first !== name && readdirSync(__dirname).includes(first)) return load(first)(rest);
  return load(name === "sealane" && first === "run" ? "sealane-run" : name)(argv);
}

start(basename(__filename), process.argv.slice(2)).then((code) => (process.exitCode = code));
