import { anyOf } from "../../../any-of.ts";

const FRAMEWORK = anyOf(
  /junit|jupiter|vintage|surefire|failsafe|spock|cucumber|jqwik|karate|serenity|spek|specs2|(?<![a-z])munit|archunit/,
  // Such as TestNG, and spring-boot-starter-test, which brings JUnit.
  /(?<![a-z])(ko|scala|u)?test/,
);

/** Which of these are there, and in which version, decides what runs: beside JUnit 5's engine, Surefire runs no JUnit 4 test. */
export const namesTestFramework = (name: string): boolean => FRAMEWORK.test(name.toLowerCase());
