import { clip, type Problem } from "@sealane/records";

/** An object may say more than is expected, such as its reasons. All else must be equal. */
export function judgeAnswer(expected: unknown, answer: unknown, path = "answer"): Problem | undefined {
  const comparable = Array.isArray(expected)
    ? Array.isArray(answer) && answer.length === expected.length
    : isObject(expected) && isObject(answer) && !Array.isArray(answer);
  if (comparable && isObject(expected) && isObject(answer)) {
    return Object.entries(expected)
      .map(([key, value]) => judgeAnswer(value, Object.hasOwn(answer, key) ? answer[key] : undefined, `${path}.${key}`))
      .find(Boolean);
  }
  if (expected === answer) return undefined;
  return { code: "answer_mismatch", message: `${path} is ${show(answer)}, and verify.answer wants ${show(expected)}.` };
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function show(value: unknown): string {
  return clip(JSON.stringify(value) ?? "absent", 300);
}
