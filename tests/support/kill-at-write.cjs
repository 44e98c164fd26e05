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

// What a tool keeps in these folders is its own, and is thrown away whole. Every kill leaves some of that.
const isShared = (path) =>
  !/\/cache\/(scratch|live)(\/|$)/.test(typeof path === "number" ? fs.readlinkSync(`/proc/self/fd/${path}`) : path);

for (const name of STEPS) {
  wrap(name, (_original, [first, second]) => {
    const path = name === "renameSync" ? second : first;
    const changesNothing = name === "mkdirSync" ? fs.existsSync(path) : name === "rmSync" && !fs.existsSync(path);
    if (!changesNothing && isShared(path)) step();
  });
}
wrap("writeFileSync", (original, [path, content, options]) => {
  if (!isShared(path)) return;
  step();
  if (content.length > 0) step(() => original(path, half(content), options));
});
wrap("writeSync", (original, [fd, content, offset, length, position]) => {
  if (typeof position !== "number" || !isShared(fd)) return;
  step();
  step(() => original(fd, content, offset, length >> 1, position));
});
