import assert from "node:assert/strict";
import test from "node:test";
import { startBrowser } from "../../../../tests/support/browser.ts";
import { render } from "../../src/report/html/page.ts";
import { failing, makeReportWorld, metered } from "./support.ts";

const SMALL_PATCH = `diff --git "a/caf\\303\\251.js" "b/caf\\303\\251.js"
--- "a/caf\\303\\251.js"
+++ "b/caf\\303\\251.js"
@@ -7,2 +9,3 @@
 kept
--- was a comment
+diff --git a/fake b/fake
+${"é".repeat(5000)}
diff --git a/logo.png b/logo.png
new file mode 100755
GIT binary patch
literal 1
IcmZPo000310RR91
`;
const HUGE_FILE = `diff --git a/big b/big\n--- a/big\n+++ b/big\n@@ -0,0 +1,500000 @@\n${"+line\n".repeat(500_000)}`;

test("the page, in Chromium with no network", async (t) => {
  const world = makeReportWorld(t);
  await world.record(
    world.hostile(),
    world.chain("small", { model: "gpt-5.5", patch: SMALL_PATCH, dispatch: metered(1200, 34) }),
    world.chain("huge", { patch: HUGE_FILE + SMALL_PATCH }),
    world.chain("down", { probe: failing("sandbox_unavailable", "error") }),
  );
  const report = await world.gather();
  const html = render(report);
  const browser = await startBrowser(world);
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(240_000);
    const [requests, complaints] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    const show = (content) => {
      world.write({ "page.html": content });
      requests.length = complaints.length = 0;
      return page.goto(`file://${world.path("page.html")}`);
    };
    const open = async (id) => {
      const job = page.locator(`.job:has(.id:text-is("${id}"))`);
      await job.locator("> summary").click();
      return job;
    };

    await t.test("an agent's text stays text, even without the policy", async () => {
      await show(html.replace(/<meta http-equiv.*/, ""));
      const text = await (await open("hostile")).innerText();
      assert.equal(text.split('<script>document.title="ran"</script>').length - 1, 11);
      assert.match(text, /\\u001b\[2J\\u202e/);
      assert.equal(await page.locator("body :is(script, img, style, a, testcase, code b)").count(), 0);
      assert.equal(await page.title(), "Sealane: 2 of 4 jobs verified, 1 failed, 1 error");
      assert.equal(requests.length, 1);
    });

    await t.test("the policy would stop a script, and allows the page's own style", async () => {
      const script = "<script>document.title = 'ran'</script></body>";
      await show(html.replace(/<meta http-equiv.*/, "").replace("</body>", script));
      assert.equal(await page.title(), "ran");
      await show(html.replace("</body>", script));
      assert.notEqual(await page.title(), "ran");
      await show(html);
      assert.deepEqual(complaints, []);
    });

    await t.test("a job opens to its stages, its chain and its diff", async () => {
      const job = await open("small");
      assert.equal(await job.locator(".chart rect.verified").count(), 5);
      assert.match(await job.locator(".facts").innerText(), /Intact and anchored, at entry 2[^]*1,200 in, 34 out/);
      assert.deepEqual(await job.locator(".file summary").allTextContents(), [
        "café.js+2 −1",
        "logo.pngnew fileexecutablebinary",
      ]);
      const lines = await job
        .locator(".lines [data-n]")
        .evaluateAll((all) => all.map((p) => p.className + p.dataset.n));
      assert.deepEqual(lines, ["9", "cut8", "add10", "add11"]);
    });

    await t.test("a huge file is cut and folded, and hides no other", async () => {
      const job = await open("huge");
      assert.deepEqual(await job.locator(".file[open] summary code").allTextContents(), ["café.js", "logo.png"]);
      assert.match(
        await job.locator(".file").first().textContent(),
        /^big\+500,000 −0.*49\d,\d+ more lines not shown$/s,
      );
    });

    await t.test("it follows the colour scheme, and fits a phone", async () => {
      const background = async (colorScheme) => {
        await page.emulateMedia({ colorScheme });
        return page.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor);
      };
      assert.deepEqual(
        [await background("light"), await background("dark")],
        ["rgb(245, 246, 248)", "rgb(14, 17, 22)"],
      );
      await open("hostile");
      await page.setViewportSize({ width: 320, height: 700 });
      assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), 320);
    });

    await t.test("of a thousand jobs, the filter shows those of one verdict", async () => {
      const [hostile, down, small] = report.jobs;
      const many = render({ ...report, jobs: [hostile, down, ...Array.from({ length: 998 }, () => small)] });
      assert.ok(many.length < 5_000_000);
      await show(many);
      const shown = () =>
        page.locator(".list").evaluate((list) => [...list.children].filter((row) => row.offsetHeight).length);
      assert.equal(await shown(), 1000);
      await page.locator('[value="error"]').check();
      assert.equal(await shown(), 1);
    });
  } finally {
    await browser.close();
  }
});
