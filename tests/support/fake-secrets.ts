import { generateKeyPairSync, randomBytes } from "node:crypto";

// Made at run time, so that nothing in this repository looks like a secret.
const letters = (length) =>
  randomBytes(length * 2)
    .toString("base64")
    .replace(/\W/g, "")
    .slice(0, length);

export const fakeSecret = {
  github: () => `ghp_${letters(36)}`,
  npm: () => `npm_${letters(36)}`,
  anthropic: () => `sk-ant-api03-${letters(93)}AA`,
  openai: () => `sk-${letters(20)}${btoa("OpenAI")}${letters(20)}`,
  slack: () => ["xoxb", "1234567890", letters(24)].join("-"),
  aws: () => `AWS_SECRET_ACCESS_KEY=${letters(40)}`,
  pem: () => generateKeyPairSync("rsa", { modulusLength: 1024 }).privateKey.export({ type: "pkcs8", format: "pem" }),
  /** No rule knows its shape. */
  shapeless: () => letters(28),
};
