import { styleText } from "node:util";
import { printable } from "@sealane/records";

export type Style = "red" | "green" | "bold";

const CLEAR_LINE = "\r\u001B[K";

/** Lines for the operator, and on a terminal one status line beneath them. No text that passes through can control it. */
export class Stderr {
  readonly isLive = process.stderr.isTTY === true && process.env.TERM !== "dumb";
  #hasStatus = false;

  constructor() {
    // A closed stderr is no reason to stop a job.
    process.stderr.on("error", () => undefined);
  }

  line(text: string, style?: Style): void {
    // Indented, the later lines of an agent's text cannot pose as Sealane's own, or as a CI command.
    const safe = printable(text).replaceAll("\n", "\n  | ");
    if (!this.isLive) return void process.stderr.write(`${safe}\n`);
    const isStyled = style && !process.env.NO_COLOR;
    // Another tool of the pipeline may have drawn the status line.
    process.stderr.write(`${CLEAR_LINE}${isStyled ? styleText(style, safe, { validateStream: false }) : safe}\n`);
  }

  showStatus(text: string): void {
    this.#hasStatus = true;
    process.stderr.write(`${CLEAR_LINE}${printable(text).slice(0, (process.stderr.columns || 80) - 1)}\r`);
  }

  clearStatus(): void {
    if (this.#hasStatus) process.stderr.write(CLEAR_LINE);
    this.#hasStatus = false;
  }
}
