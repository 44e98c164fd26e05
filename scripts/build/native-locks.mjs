import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./info.mjs";

const PREBUILDS = join(root, "packages/store/node_modules/fs-native-extensions/prebuilds");
const PLATFORMS = ["linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64"];

/** Puts the lock library's addon beside the bundles, so that an installed Sealane depends on no other package. */
export function copyNativeLocks(folder) {
  for (const platform of PLATFORMS) {
    copyFileSync(join(PREBUILDS, platform, "fs-native-extensions.node"), join(folder, `locks-${platform}.node`));
  }
}

/** An esbuild plugin that points the library at that copy. */
export const nativeLocks = {
  name: "native-locks",
  setup(build) {
    build.onLoad({ filter: /fs-native-extensions\/binding\.js$/ }, () => ({
      contents:
        'module.exports = require([__dirname, "/locks-", process.platform, "-", process.arch, ".node"].join(""));',
    }));
  },
};
