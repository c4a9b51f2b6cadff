// One set-up, however it is reopened.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { sheet } from "../engine/meshes.mjs";
import { counts, drag, openEditor, scaleOf, scene, tool, type } from "./editing.mjs";
import { drop, fieldText, link, openShare, reload, save, titled } from "./sharing.mjs";
import {
  assertNear,
  button,
  frames,
  get,
  hostPage,
  nodePoint,
  positions,
  time,
  useBrowser,
  whenReady,
} from "./support.mjs";

// Nothing here looks at a surface, and drawing without one is quicker.
const rig = useBrowser("--disable-3d-apis");
const withSurfaces = useBrowser();

const set = (page, name, value) =>
  page.evaluate((given) => lab.simulation.set(...given), [name, value]);
const step = (page, count) => page.evaluate((steps) => lab.simulation.step(steps), count);
const model = async (page) =>
  JSON.parse(JSON.stringify({ ...(await scene(page)), view: undefined }));
const sliders = (page) =>
  page.getByRole("slider").evaluateAll((all) => all.map(({ name }) => name));
const drafts = (page) => page.evaluate(() => localStorage.length);

async function choose(page, title) {
  if ((await page.locator(".gallery").count()) === 0) await button(page, "Scenes").click();
  await button(page, title).click();
  await titled(page, title);
}

/** Each way of sharing, opened by someone else. */
async function* sharedCopies(t, page, browser = rig) {
  await openShare(page, "Embed");
  const [frame, element] = [await fieldText(page, "iframe"), await fieldText(page, "element")];
  await openShare(page, "File");
  const [offline, json] = [
    await save(page, "Download as one HTML file"),
    await save(page, "Save scene"),
  ];
  const friend = await browser.visit(t, await link(page));
  yield ["link", friend];
  await friend.goto(pathToFileURL(offline).href);
  await whenReady(friend);
  yield ["offline copy", friend];
  await friend.goto(browser.site.publish(hostPage(element)));
  await whenReady(friend);
  yield ["element", friend];
  await friend.goto(browser.site.publish(hostPage(frame)));
  await whenReady(friend.frames()[1]);
  yield ["frame", friend.frames()[1]];
  await friend.goto(browser.site.lab);
  await whenReady(friend);
  await drop(friend, "saved.json", readFileSync(json, "utf8"));
  yield ["saved scene", friend];
}

test("sliders that share a spring reopen as they stood, in whatever order they were set", async (t) => {
  const chain = {
    version: 1,
    dimensions: 1,
    nodes: [0, 1, 2, 3].map((x) => ({ position: [x], pinned: x === 0 })),
    springs: [0, 1, 2].map((from) => ({ from, to: from + 1, stiffness: 100 })),
    controls: [
      { name: "first", property: "stiffness", target: 0 },
      { name: "all", property: "stiffness" },
    ],
  };
  const page = await rig.lab(t, "paused");
  const friend = await rig.lab(t, "paused");
  const cases = [
    ["first=300", [300, 100, 100]],
    ["all=50 first=300", [300, 50, 50]],
    ["first=300 all=50", [50, 50, 50]],
    ["all=50 first=100", [100, 50, 50]],
    ["first=300 all=100", [100, 100, 100]],
  ];
  for (const [settings, expected] of cases) {
    await page.evaluate((given) => lab.load(given), chain);
    for (const [name, value] of settings.split(" ").map((each) => each.split("=")))
      await set(page, name, Number(value));
    await friend.goto("about:blank");
    await friend.goto(await link(page));
    await whenReady(friend);
    await reload(page);
    for (const each of [page, friend]) {
      const stiffnesses = (await scene(each)).springs.map(({ stiffness }) => stiffness);
      assert.deepEqual([stiffnesses, await get(each, "all")], [expected, expected[1]], settings);
    }
  }
});

test("an import is a draft, and survives a reload, also past 5 MB", async (t) => {
  const page = await rig.lab(t, "paused", { reducedMotion: "reduce" });
  const digest = () =>
    page.evaluate(async () => {
      const text = new TextEncoder().encode(JSON.stringify(lab.simulation.toScene()));
      return [text.length, ...new Uint8Array(await crypto.subtle.digest("SHA-1", text))];
    });
  await drop(page, "cube.obj", readFileSync("tests/fixtures/meshes/cube.obj", "utf8"));
  const cube = await digest();
  await reload(page);
  assert.deepEqual(await digest(), cube);

  await drop(page, "sail.obj", sheet(110));
  await set(page, "gravity", 3);
  const sail = await digest();
  assert.ok(sail[0] > 5e6, `it has ${sail[0]} bytes`);
  await reload(page);
  assert.deepEqual([await digest(), await drafts(page)], [sail, 2]);

  await page.waitForURL(/#/);
  await page.goBack();
  await titled(page, "cube");
  await button(page, "Scenes").click();
  await page.locator(".drafts .option", { hasText: "sail" }).click();
  await titled(page, "sail");
  assert.deepEqual(await digest(), sail);

  await button(page, "Scenes").click();
  await button(page, "Delete sail").click();
  await button(page, "Delete for good").click();
  const parts = () =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await result(indexedDB.open("springlab"));
      return result(database.transaction("parts").objectStore("parts").count());
    });
  assert.equal(await parts(), 0, "its storage is given back");
});

test("an address that has no room for the set-up says so to whoever opens it", async (t) => {
  const page = await rig.lab(t, "scene=cloth&size=17&wind=2&paused");
  await step(page, 20);
  await button(page, "Start from here").click();
  await page.waitForURL(/_incomplete/);
  const before = await model(page);
  const friend = await rig.visit(t, page.url());
  assert.match(await friend.getByRole("alert").textContent(), /did not fit/);
  assert.equal(await get(friend, "wind"), 2);
  await reload(page);
  assert.deepEqual([await model(page), await page.getByRole("alert").count()], [before, 0]);
});

test("released links that tune the cloth's implicit method keep it, and today's keep leapfrog", async (t) => {
  const page = await rig.lab(t, "scene=cloth&size=9&substeps=2&paused");
  await step(page, 60);
  assert.deepEqual([await get(page, "method"), await get(page, "substeps")], ["l-bfgs", 2]);
  await set(page, "method", "leapfrog");
  await set(page, "substeps", 50);
  await page.waitForURL(/substeps=50/);
  await reload(page);
  assert.deepEqual([await get(page, "method"), await get(page, "substeps")], ["leapfrog", 50]);
});

test("Back and Forward go through the scenes, with their values", async (t) => {
  const page = await rig.lab(t, "m1=3");
  await choose(page, "Spring network");
  await set(page, "size", 4);
  await button(page, "Scenes").click();
  await button(page, "Beats").dblclick();
  await titled(page, "Beats");
  await page.goBack();
  await titled(page, "Spring network");
  assert.equal(await get(page, "size"), 4);
  await set(page, "size", 3);
  await page.goBack();
  await titled(page, "Double spring");
  assert.equal(await get(page, "m1"), 3);
  await reload(page);
  await page.goForward();
  await titled(page, "Spring network");
  assert.equal(await get(page, "size"), 3);
});

test("a pin that is put before the run is kept in a short link", async (t) => {
  const page = await rig.lab(t, "scene=cloth&paused");
  const { x, y } = await nodePoint(page, 1088);
  await page.mouse.dblclick(x, y);
  const pinned = await model(page);
  assert.equal(pinned.nodes.filter((node) => node.pinned).length, 3);
  await reload(page);
  assert.deepEqual(await model(page), pinned);
  assert.match(await link(page), /#scene=cloth&_sum=\w+&_pins=\d+&paused$/);
});

test("a cut before the run, the camera and the Springs view go with every way of sharing", async (t) => {
  const page = await withSurfaces.lab(t, "scene=cloth&size=5&paused", {
    viewport: { width: 900, height: 600 },
  });
  const shape = async (lab) => {
    const [a, b, c] = await Promise.all([0, 4, 24].map((node) => nodePoint(lab, node)));
    return [(c.x - a.x) / (b.x - a.x), (c.y - a.y) / (b.x - a.x)];
  };
  const [, whole] = await counts(page);
  const { x, y } = await nodePoint(page, 12);
  await button(page, "Knife").click();
  await drag(page, [x + 7, y - 30], [x + 7, y + 30]);
  await button(page, "Knife").click();
  for (const name of ["Zoom in", "Zoom in", "Springs"]) await button(page, name).click();
  await page.locator(".scene").focus();
  for (const key of "aaW") await page.keyboard.press(key === "W" ? "Shift+W" : key);
  const [cut, seen] = [await model(page), await shape(page)];
  assert.ok(cut.springs.length < whole);
  assert.match(await link(page), /_camera=[\d.]+,15,1\.5625,/);
  const check = async (way, lab) => {
    assert.deepEqual(await model(lab), cut, way);
    assertNear(await shape(lab), seen, 1e-3);
    assert.equal(await button(lab, "Springs").getAttribute("aria-pressed"), "true", way);
  };
  for await (const [way, lab] of sharedCopies(t, page, withSurfaces)) await check(way, lab);
  await reload(page);
  await check("reload", page);
  assert.match(await link(page), /_camera=[\d.]+,15,1\.5625,/);
});

test("speed, trace axes, Start paused and the ticks go with every way of sharing, for that scene only", async (t) => {
  const page = await rig.lab(t, "m2=2");
  await page.getByLabel("Vertical axis").selectOption("v1");
  await page.getByLabel("Speed").selectOption("0.5");
  await openShare(page, "Embed");
  await page.getByLabel("Start paused").check();
  const controls = page.getByRole("group", { name: "Controls that students get" });
  for (const tick of (await controls.getByRole("checkbox").all()).slice(2)) await tick.uncheck();
  await page.getByRole("checkbox", { name: "Energy" }).uncheck();
  await reload(page);
  for await (const [way, lab] of sharedCopies(t, page)) {
    assert.deepEqual(
      [
        await lab.getByLabel("Vertical axis").inputValue(),
        await lab.getByLabel("Speed").inputValue(),
        await lab.evaluate(() => window.lab.hasAttribute("paused")),
        await sliders(lab),
        await lab.locator(".energy").count(),
      ],
      ["v1", "0.5", true, ["m1", "m2"], 0],
      way,
    );
    if (way !== "saved scene") continue;
    await button(lab, "Show everything").click();
    assert.deepEqual(await sliders(lab), await sliders(page), "its author is not locked out");
    assert.match(await link(lab), /_controls=m1,m2&/);
  }
  await choose(page, "Beats");
  assert.match(await link(page), /#scene=beats$/);
});

test("a scene that opens paused can be shared playing", async (t) => {
  const page = await rig.lab(t, "scene=spring-3d");
  await openShare(page, "Link");
  await page.getByLabel("Start paused").uncheck();
  for await (const [way, lab] of sharedCopies(t, page))
    assert.equal(await lab.evaluate(() => window.lab.hasAttribute("paused")), false, way);
});

test("a link from the current state has the state at the copy, and any other says what it leaves out", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&paused", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await openShare(page, "Link");
  await page.getByLabel("Start from the current state").check();
  await fieldText(page, "link", /_state/);
  await step(page, 50);
  await button(page, "Copy Link").click();
  await page.getByText("Copied.").waitFor();
  const friend = await rig.visit(t, await page.evaluate(() => navigator.clipboard.readText()));
  assert.deepEqual(
    [await time(friend), await positions(friend)],
    [await time(page), await positions(page)],
  );

  await page.getByLabel("Start from the current state").uncheck();
  await frames(page);
  const { x, y } = await nodePoint(page, 12);
  await button(page, "Knife").click();
  await drag(page, [x + 5, y - 200], [x + 5, y + 40]);
  await page.getByText(/without this run’s \d+ broken springs/).waitFor();
});

test("a slider that is changed in the editor makes a draft", async (t) => {
  const page = await rig.lab(t, "scene=sandbox");
  await page.getByRole("slider", { name: "Gravity" }).press("End");
  await choose(page, "Beats");
  await button(page, "Scenes").click();
  await page.locator(".drafts .option").click();
  await page.locator(".toolbar").waitFor();
  assert.equal(await get(page, "gravity"), 25);
});

test("a cut that a body's slider would lose is announced, and can be had back", async (t) => {
  const page = await rig.lab(t, "scene=fracture&size=9&paused");
  await openEditor(page);
  const at = await scaleOf(page);
  const [x0, y0] = (await scene(page)).nodes[20].position;
  await tool(page, "Knife");
  await drag(page, at(x0 - 0.3, y0 + 0.02), at(x0 + 0.3, y0 + 0.02));
  const cut = await model(page);
  const notch = await get(page, "notch");
  for (const [name, values] of [
    ["notch", [0.5, notch]],
    ["size", [11]],
  ]) {
    for (const value of values) await set(page, name, value);
    await page.getByText(/made (the body )?afresh/).waitFor();
    assert.ok((await counts(page))[1] > cut.springs.length);
    const remade = await model(page);
    assert.deepEqual(await model(await rig.visit(t, await link(page))), remade);
    await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
    assert.deepEqual(await model(page), cut);
  }
  await reload(page);
  assert.deepEqual(await model(page), cut);

  await page.getByRole("combobox", { name: "Select by name" }).selectOption({ index: 3 });
  await type(page, "Size", "10");
  await page.getByText(/body was made afresh/).waitFor();
  await page.locator(".notice").getByRole("button", { name: "Undo" }).click();
  assert.deepEqual(await model(page), cut);
  await tool(page, "Redo");
  await type(page, "Size", "11");
  assert.equal(await page.locator(".notice").count(), 0, "there was nothing more to lose");
});
