// Preloaded into a tool. It kills that tool with SIGKILL at its KILL_AT_WRITE-th change to a file.
// A write of content counts twice: before it, and when half of it is out.
const fs = require("node:fs");

const STEPS = ["mkdirSync", "renameSync", "rmSync", "truncateSync", "copyFileSync", "fdatasync"];
let left = Number(process.env.KILL_AT_WRITE);
let isInside = false;

function step(lastAct) {
  if (--left !== 0) return;
  lastAct?.();
  process.kill(process.pid, "SIGKILL");
}

function wrap(name, count) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (isInside) return original(...args);
    isInside = true;
    try {
      count(original, args);
      return original(...args);
    } finally {
      isInside = false;
    }
  };
}

const half = (content) => Buffer.from(content).subarray(0, Buffer.byteLength(content) >> 1);

for (const name of STEPS) {
  wrap(name, (_original, [path]) => {
    const changesNothing = name === "mkdirSync" ? fs.existsSync(path) : name === "rmSync" && !fs.existsSync(path);
    if (!changesNothing) step();
  });
}
wrap("writeFileSync", (original, [path, content, options]) => {
  // A temporary file is out of sight until it is renamed, which is a step of its own.
  if (String(path).endsWith(".tmp")) return;
  step();
  step(() => original(path, half(content), options));
});
wrap("writeSync", (original, [fd, content, offset, length, position]) => {
  if (typeof position !== "number") return;
  step();
  step(() => original(fd, content, offset, length >> 1, position));
});
