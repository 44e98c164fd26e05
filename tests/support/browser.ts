import { writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

/** The Chromium on the world's PATH, in a network namespace of its own, so that it can reach nothing. */
export function startBrowser(world) {
  const executablePath = world.path("chromium-offline");
  writeFileSync(executablePath, '#!/bin/sh\nexec unshare --map-root-user --net chromium "$@"\n', { mode: 0o755 });
  return chromium.launch({ executablePath, env: world.env, timeout: 240_000 });
}
