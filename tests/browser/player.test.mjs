// dist/springlab-player.js, alone and beside the full script.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneNames } from "../../dist/engine.mjs";
import { fieldText, openShare } from "./sharing.mjs";
import {
  button,
  get,
  hostPage,
  openPanel,
  script,
  time,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");
const player = '<script src="/course/lab/springlab-player.js"></script>';
const visit = (t, body) => rig.visit(t, rig.site.publish(hostPage(body)));
const tabs = (page) => page.locator("[data-drawer] span").allTextContents();

test("the player has the stage, hint, playback, controls, trace and energy, and no more", async (t) => {
  const page = await visit(t, `${player}<spring-lab values="m1=2" paused></spring-lab>`);
  for (const part of [".scene", ".hint", ".transport", ".controls", ".trace", ".energy"])
    assert.ok(await page.locator(part).isVisible(), part);
  assert.deepEqual(await tabs(page), ["More controls"]);
  await button(page, "Step").click();
  assert.ok((await time(page)) > 0);
  assert.match(await page.evaluate(() => lab.link()), /\/course\/lab\/index\.html#.*m1=2/);
  assert.equal(page.requests.filter((address) => address.endsWith(".js")).length, 1);
});

test("it opens every scene, and passes over the panels that it lacks", async (t) => {
  const panels = "hint playback view knife edit measure solver maths notes present share scenes";
  const page = await visit(t, `${player}<spring-lab panels="${panels}" paused></spring-lab>`);
  for (const name of sceneNames) {
    await page.evaluate((scene) => lab.load(scene).then(() => lab.simulation.step()), name);
    assert.equal(await page.locator(".notice, .drawer").count(), 0, name);
  }
  await page.evaluate(() => lab.setAttribute("panels", "enrgy"));
  await page.getByText('Did you mean "energy"?').waitFor();
});

const element = '<spring-lab scene="beats" panels="playback notes" paused></spring-lab>';
const own = `<script>
  window.loaded = document.querySelector("spring-lab").load("single-spring");
</script>`;

for (const [order, body, title] of [
  ["first", player + script + element, "Beats"],
  ["second", script + player + element, "Beats"],
  ["first, after the element", element + player + script, "Beats"],
  ["first, with a load under way", element + player + own + script, "Find the spring constant"],
]) {
  test(`with both scripts and the player ${order}, a lab has every panel`, async (t) => {
    const page = await visit(t, body);
    await page.evaluate(() => window.loaded);
    assert.match(await page.locator(".title").textContent(), new RegExp(title, "i"));
    await button(page, "Notes").click();
    await page.locator(".drawer.notes").waitFor();
  });
}

test("a lab that is already running keeps its values when the full script comes", async (t) => {
  const page = await visit(t, `${player}<spring-lab paused></spring-lab>`);
  await page.evaluate(() => lab.simulation.set("m1", 3));
  await page.addScriptTag({ url: "/course/lab/springlab.js" });
  await whenReady(page);
  assert.deepEqual([await get(page, "m1"), await time(page)], [3, 0]);
  await openPanel(page, "Solver");
  await button(page, "Play").click();
  await page.waitForFunction(() => lab.simulation.time > 0);
});

test("Share names the player when the ticked panels are all in it", async (t) => {
  const page = await rig.lab(t, "paused");
  await openShare(page, "Embed");
  await fieldText(page, "element", /springlab\.js/);
  for (const name of ["Notes", "Present"]) await page.getByRole("checkbox", { name }).uncheck();
  const snippet = await fieldText(page, "element", /springlab-player\.js/);
  assert.ok(await (await visit(t, snippet)).locator(".trace").isVisible());
});
