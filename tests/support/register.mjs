// Lets tests import the TypeScript source, with the constant that the build would have defined.
import { register } from "tsx/esm/api";
import { buildInfo } from "../../scripts/build/info.mjs";

register();
globalThis.SEALANE_BUILD = buildInfo();
