import assert from "node:assert/strict";
import test from "node:test";
import { makeCourt, put } from "./support.ts";

const dependency = (group, name, version, more = "") =>
  `<dependency><groupId>${group}</groupId><artifactId>${name}</artifactId><version>${version}</version>${more}</dependency>`;
const pom = ({ properties = "", dependencies = "" } = {}) => `<project>
<modelVersion>4.0.0</modelVersion><groupId>example</groupId><artifactId>calc</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>${properties}</properties>
<dependencies>${dependency("junit", "junit", "4.x", "<scope>test</scope>")}${dependencies}</dependencies>
</project>`;
const calc = (body) => `public class Calc { static int larger(int a, int b) { return ${body}; } }`;

const FILES = {
  "pom.xml": `${pom()}\n`,
  "src/main/java/Calc.java": calc("a"),
  "src/test/java/CalcTest.java":
    "public class CalcTest { @org.junit.Test public void larger() { org.junit.Assert.assertEquals(2, Calc.larger(1, 2)); } }",
};
// A fork of Debian's Surefire waits ten seconds before it exits.
const command =
  "mvn -o -q -DforkCount=0 -Dmaven.repo.local=/usr/share/maven-repo test; s=$?; cp -r target/surefire-reports $REPORT; exit $s";

test("Maven builds with a new dependency beside other edits, and those edits cannot hide a failure", async (t) => {
  const { grade } = makeCourt(t, FILES, { command });
  const dependencies = dependency("org.apache.commons", "commons-lang3", "debian");
  const withProperty = (name, value) =>
    put("pom.xml", pom({ dependencies, properties: `<${name}>${value}</${name}>` }));

  const fix = put("src/main/java/Calc.java", calc("org.apache.commons.lang3.ObjectUtils.max(a, b)"));
  const { code, fixed, restored, output } = await grade(fix + withProperty("project.build.sourceEncoding", "UTF-8"));
  assert.deepEqual([code, fixed, restored], [undefined, ["CalcTest > larger"], ["pom.xml"]], output);
  assert.equal((await grade(withProperty("skipTests", "true"))).code, "inherited_failures");
});
