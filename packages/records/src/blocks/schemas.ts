import { dispatchFields } from "./dispatch.ts";
import { gateFields } from "./gate.ts";
import { gradeFields } from "./grade.ts";
import { probeFields } from "./probe.ts";
import { proxyFields } from "./proxy.ts";
import { pushFields } from "./push.ts";
import { receiptFields } from "./receipt.ts";

export const BLOCK_FIELDS = {
  proxy: proxyFields,
  probe: probeFields,
  gate: gateFields,
  dispatch: dispatchFields,
  grade: gradeFields,
  receipt: receiptFields,
  push: pushFields,
};
