import { conformance } from "../fixtures/conformance.ts";

conformance({ workspace: "copy" });
