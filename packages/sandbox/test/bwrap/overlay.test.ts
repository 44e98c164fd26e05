import { conformance } from "../fixtures/conformance.ts";

conformance({ workspace: "overlay" });
