import { MIB, type PushSettings } from "@sealane/records";
import { type Finding, WHOLE_COMMIT } from "./finding.ts";

export function findTooManyFiles(count: number, { max_files }: PushSettings): Finding[] {
  const message = `Changes ${count} files, and push.max_files is ${max_files}.`;
  return count > max_files ? [{ rule: "too_many_files", path: WHOLE_COMMIT, message }] : [];
}

export function findTooLarge(files: readonly { path: string; bytes: number }[], settings: PushSettings): Finding[] {
  const check = (path: string, bytes: number, limit: "max_file_mb" | "max_total_mb"): Finding[] => {
    const message = `Holds ${bytes} bytes, and push.${limit} is ${settings[limit]}.`;
    return bytes > settings[limit] * MIB ? [{ rule: "too_large", path, message }] : [];
  };
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  return [
    ...files.flatMap(({ path, bytes }) => check(path, bytes, "max_file_mb")),
    ...check(WHOLE_COMMIT, total, "max_total_mb"),
  ];
}
