// The element as part of someone else's application.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { fieldText, openShare, save } from "../browser/sharing.mjs";
import { colours, countColour, get, hostPage, useBrowser } from "../browser/support.mjs";

const rig = useBrowser();

test("both elements can be imported where there is no page", async () => {
  await import("springlab/element");
  await import("springlab/player");
  assert.equal(globalThis.customElements, undefined);
});

test("bundled for older browsers, it links only to a hosted lab, and saves a copy that runs", async (t) => {
  const { outputFiles } = await build({
    stdin: { contents: 'import "springlab/element";', resolveDir: "." },
    bundle: true,
    write: false,
    target: "es2020",
    keepNames: true,
  });
  const app = rig.site.publish(outputFiles[0].text, { "content-type": "text/javascript" });
  const body = `<script src="${app}"></script><spring-lab values="m1=2" paused></spring-lab>`;
  const page = await rig.visit(t, rig.site.publish(hostPage(body)));
  await assert.rejects(
    page.evaluate(() => lab.link()),
    /rel="springlab"/,
  );
  await openShare(page, "Link");
  await page.getByText("this page names none").waitFor();
  assert.equal(await page.locator("#link").inputValue(), "");
  await page.getByLabel("Address of the hosted lab").fill("example.edu/lab");
  assert.match(await fieldText(page, "link", /lab/), /^https:\/\/example\.edu\/lab\/#.*m1=2/);
  await page.getByLabel("Address of the hosted lab").fill("");

  await page.evaluate(() =>
    document.head.insertAdjacentHTML("beforeend", '<link rel="springlab" href="/course/lab/">'),
  );
  assert.ok((await page.evaluate(() => lab.link())).startsWith(`${rig.site.lab}#`));

  await openShare(page, "File");
  const copy = await rig.visit(t, pathToFileURL(await save(page, "Download as one")).href);
  assert.equal(await get(copy, "m1"), 2);
});

test("a lab that is moved into a frame keeps its styles and runs on, and comes back", async (t) => {
  const page = await rig.host(
    t,
    '<spring-lab></spring-lab><iframe width="900" height="700"></iframe>',
  );
  const styles = () =>
    page.evaluate(() => {
      const { backgroundColor } = getComputedStyle(lab.shadowRoot.querySelector(".stage"));
      return [backgroundColor, lab.ownerDocument.fonts.size];
    });
  const before = await styles();
  const time = await page.evaluate(() => {
    document.querySelector("iframe").contentDocument.body.append(lab);
    return lab.simulation.time;
  });
  await page.waitForFunction((then) => lab.simulation.time > then + 0.1, time);
  assert.deepEqual(await styles(), before);
  const inner = page.frames()[1];
  await inner.getByRole("button", { name: "Pause", exact: true }).click();
  assert.ok((await countColour(inner.locator(".scene"), colours.mass1)) > 2000);
  await page.evaluate(() => document.body.prepend(lab));
  assert.deepEqual(await styles(), before);
});
