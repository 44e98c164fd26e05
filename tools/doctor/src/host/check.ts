import { type Code, problemOf } from "@sealane/records";

/** `fail`: no job can run. `absent`: only some jobs need it. `warn`: jobs run, but less well than they could. */
type Status = "ok" | "warn" | "absent" | "fail";

export interface Check {
  name: string;
  status: Status;
  code?: Code;
  /** What was found, or the cause and its remedy. */
  message: string;
}

export async function attempt(name: string, otherwise: Status, look: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, status: "ok", message: await look() };
  } catch (error) {
    return { name, status: otherwise, ...problemOf(error) };
  }
}
