import assert from "node:assert/strict";
import { test } from "node:test";
import { launchChromium } from "../../../web/test/browser.ts";
import { startMuster } from "../../../web/test/muster.ts";

test("two pages from another origin play the lobby example, through a reload", async (t) => {
  const [server, browser] = await Promise.all([startMuster(), launchChromium()]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  async function open() {
    const page = await browser.newPage();
    await page.goto(`${import.meta.resolve("../example/lobby.html")}?server=${server.url}`);
    await page.getByRole("button", { name: "Ready" }).click();
    return page;
  }
  const [ann, bob] = [await open(), await open()];

  await bob.getByText(/^Guest \w+: 0\s+Guest \w+: 0$/).waitFor();
  await bob.locator("canvas").hover({ position: { x: 50, y: 50 } });
  const score = ann.getByText(/^Guest \w+: 0\s+Guest \w+: 1$/);
  const before = await score.textContent();

  await ann.reload();
  assert.equal(await score.textContent(), before);
});
