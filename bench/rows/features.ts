import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { BUSYBOX_IMAGE, startDocker } from "../../tests/support/docker.ts";
import { count, growthLine, inTurns, recordsOf, timed } from "../measure.ts";
import { worldWithReceipts } from "../receipts.ts";
import { newJob, PIPELINE, timeJobs, worldWith } from "../work.ts";

const RUN = { "`sealane run`": "sealane run", "single tools": PIPELINE };
const PUSH = { "`sealane run`": "sealane run --push .", "single tools": `${PIPELINE} | push-gate --push .` };

/** A row that times one job at two sizes, both ways. `fields` and `check` see the size. */
function atSizes(work, sizes, { files = () => 100, fields, check = () => true, warmUp = false, ways = RUN, env = {} }) {
  return async function* (t) {
    const worlds = sizes.map((size) => worldWith(t, files(size)));
    for (const [way, line] of Object.entries(ways)) {
      const measures = worlds.map((world, index) => async () => {
        Object.assign(world.env, env);
        const ms = await timeJobs(world, line, [newJob(fields(sizes[index], world))]);
        assert.ok(check(recordsOf(world)[0], sizes[index]));
        return ms;
      });
      yield growthLine(`${work.replace("#", count(sizes[1]))}, ${way}`, sizes, await inTurns(1, measures, { warmUp }));
    }
  };
}

const running = (command) => ({ agent: { backend: "command", command }, verify: { command: "true" } });
const changedAll = ({ dispatch }, size) => dispatch.files_changed.length === size;

const copy = atSizes("Copy path, # files", [2000, 20_000], {
  files: (size) => size,
  fields: () => ({ sandbox: { workspace: "copy" } }),
  warmUp: true,
});

async function* docker(t) {
  const engine = await startDocker();
  t.after(engine.stop);
  yield* atSizes("Docker, # files", [100, 5000], {
    files: (size) => size,
    fields: () => ({ sandbox: { engine: "docker", image: BUSYBOX_IMAGE } }),
    env: { DOCKER_HOST: `unix://${engine.socket}` },
    warmUp: true,
  })(t);
}

const installing = (size, mark) => ({
  setup: {
    command: `: ${mark}; for n in $(seq ${size / 100}); do
      mkdir -p node_modules/$n && for file in $(seq 100); do echo $n $file >node_modules/$n/$file.js; done
    done`,
  },
  verify: { command: `test -f node_modules/${size / 100}/100.js` },
});

async function* setup(t) {
  const sizes = [5000, 50_000];
  yield* atSizes("Setup of # files, cold", sizes, { fields: (size) => installing(size, Math.random()) })(t);
  yield* atSizes("Setup of # files, cached", sizes, { fields: (size) => installing(size, "same"), warmUp: true })(t);
}

const patch = atSizes("A patch of # MB", [5, 50], {
  fields: (size) => running(`head -c ${size * 735_000} /dev/urandom | base64 >large.txt`),
});

const binaryPatch = atSizes("A binary patch of # MB", [5, 50], {
  fields: (size) => running(`head -c ${size * 775_000} /dev/urandom >large.bin`),
});

const changes = atSizes("# changed files", [1000, 10_000], {
  files: (size) => size,
  fields: () => running(`for file in src/*/*; do echo ${randomBytes(4).toString("hex")} >>"$file"; done`),
  check: changedAll,
});

const build = atSizes("# new sources in a makefile", [500, 5000], {
  fields(size, world) {
    world.write(
      { Makefile: ".PHONY: test\nSRCS = a.c\ntest:\n\ttest -f $(lastword $(SRCS))\n", ".gitignore": "out/\n" },
      "repo",
    );
    world.git("add", "-A");
    world.git("commit", "-q", "--allow-empty", "-m", "Add a makefile");
    const command = `mkdir lib; for n in $(seq ${size}); do echo "int a$n;" >lib/$n.c; echo "SRCS += lib/$n.c"; done >>Makefile`;
    return { ...running(command), verify: { command: "make test" } };
  },
  check: (record, size) => changedAll(record, size + 1) && record.grade.restored.length === 0,
});

const REPORTS = {
  TAP: (size) => `echo 1..${size}; seq ${size} | sed 's/.*/ok & - case &/'`,
  JUnit: (size) =>
    `echo '<testsuite>'; seq ${size} | sed 's|.*|<testcase classname="c" name="case &"/>|'; echo '</testsuite>'`,
};

async function* report(t) {
  for (const [format, print] of Object.entries(REPORTS)) {
    yield* atSizes(`${format} report of # tests, base and patch`, [10_000, 100_000], {
      fields: (size) => ({ verify: { command: `: ${Math.random()}; { ${print(size)}; } >$REPORT` } }),
      check: ({ grade }, size) => grade.tests.passed === size,
    })(t);
  }
}

const push = atSizes("Pushing # changed files", [100, 1000], {
  files: () => 5000,
  fields: (size) => running(`ls src/*/* | head -n ${size} | while read -r file; do echo more >>"$file"; done`),
  check: (record, size) => record.push.pushed && changedAll(record, size),
  ways: PUSH,
  warmUp: true,
});

async function* bundle(t) {
  const sizes = [500, 5000];
  const worlds = [await worldWithReceipts(t, sizes[0]), await worldWithReceipts(t, sizes[1])];
  const lines = {
    "`receipt export`": "receipt export -o bundle.tar",
    "`doctor --bundle`": "doctor --bundle bundle.tar",
    "`receipt import`": "receipt import bundle.tar --state merged",
    "`receipt export --format intoto`": "receipt export --format intoto",
    "`receipt report`": "receipt report",
    "`receipt report --format html`": "receipt report --format html",
    "`sealane gc`": "sealane gc",
  };
  for (const [work, line] of Object.entries(lines)) {
    const measures = worlds.map((world) => () => timed(world, line));
    yield growthLine(`${work}, ${count(sizes[1])} receipts`, sizes, await inTurns(1, measures, { warmUp: false }));
  }
  for (const world of worlds) {
    await timed(world, "doctor --state merged");
    assert.equal(recordsOf(world)[0].receipts, world.receipts);
  }
}

export const FEATURE_ROWS = {
  copy,
  docker,
  setup,
  patch,
  "binary-patch": binaryPatch,
  changes,
  build,
  report,
  push,
  bundle,
};
