import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { readJson } from "../engine/support.mjs";
import { drop, fieldText, link, openShare, save } from "./sharing.mjs";
import {
  button,
  colours,
  countColour,
  findColour,
  frames,
  fromDisk,
  get,
  hostPage,
  oscillator,
  positions,
  pull,
  time,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser();

const sceneOf = (page) => page.evaluate(() => lab.simulation.toScene());
const alert = (page) => page.getByRole("alert").textContent();

test("a built-in scene's link is readable, is copied, and can hold the current state", async (t) => {
  const page = await rig.lab(t, "scene=double-spring&m1=2&paused", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.evaluate(() => lab.simulation.set("method", "leapfrog") ?? lab.simulation.step(90));
  await openShare(page, "Link");
  const plain = await fieldText(page, "link");
  assert.match(plain, /\/course\/lab\/#scene=double-spring&_sum=\w+&m1=2&method=leapfrog&paused$/);
  await button(page, "Copy Link").click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), plain);
  const fresh = await rig.visit(t, plain);
  assert.deepEqual(
    [await get(fresh, "m1"), await time(fresh), await fresh.getByRole("alert").count()],
    [2, 0, 0],
  );

  await page.getByLabel("Start from the current state").check();
  assert.deepEqual(
    await sceneOf(await rig.visit(t, await fieldText(page, "link", /_state/))),
    await sceneOf(page),
  );
});

test("a link keeps a dragged start, the trace's axes, the speed and direct edits", async (t) => {
  const page = await rig.lab(t, "paused");
  await pull(page, "block1", 40);
  await page.mouse.up();
  await page.getByLabel("Vertical axis").selectOption("v1");
  await page.getByLabel("Speed").selectOption("0.5");
  const opened = await rig.visit(t, await link(page));
  assert.deepEqual(await positions(opened), await positions(page));
  assert.deepEqual(
    [
      await opened.getByLabel("Vertical axis").inputValue(),
      await opened.getByLabel("Speed").inputValue(),
    ],
    ["v1", "0.5"],
  );

  await page.evaluate(() => lab.simulation.setMass("wall", 7));
  assert.deepEqual(await sceneOf(await rig.visit(t, await link(page))), await sceneOf(page));
});

test("the address follows the lab, survives a reload, and is followed in turn", async (t) => {
  const page = await rig.lab(t, "paused");
  await page.getByRole("slider", { name: "Mass 2" }).press("End");
  await page.waitForURL(/#scene=double-spring&m2=10&paused$/);
  await page.reload();
  await whenReady(page);
  assert.equal(await get(page, "m2"), 10);
  await page.evaluate(() => (location.hash = "scene=spring-network&size=3&paused"));
  await page.waitForFunction(() => lab.simulation.positions().length === 18);
  assert.equal(await page.title(), "Spring network · Springlab");
});

test("a custom scene's link is compressed, and past 2,000 characters a file is offered", async (t) => {
  const page = await rig.lab(t, "paused");
  await page.evaluate((scene) => lab.load(scene), oscillator({ title: "Ünïcode ✓" }));
  await openShare(page, "Link");
  assert.deepEqual(
    await sceneOf(await rig.visit(t, await fieldText(page, "link", /_data/))),
    await sceneOf(page),
  );
  assert.equal(await page.getByText("Download as one HTML file").count(), 0);
  await page.evaluate(
    (scene) => lab.load(scene),
    readJson("web/scenes/spring-network-original.json"),
  );
  await page.getByText(/some systems cut links past 2,000/).waitFor();
  assert.ok(await page.getByText("Download as one HTML file").isVisible());
});

test("a cut or altered link says that it is damaged", async (t) => {
  const page = await rig.lab(t, "m1=2.75&k1=12&paused");
  const [readable, withState] = [await link(page), await link(page, { state: true })];
  await page.evaluate((scene) => lab.load(scene), oscillator());
  const custom = await link(page);
  const flip = (text, at) =>
    `${text.slice(0, at)}${text.at(at) === "A" ? "B" : "A"}${text.slice(at + 1)}`;
  const broken = [
    readable.slice(0, readable.indexOf("2.75") + 3),
    readable.slice(0, readable.indexOf("-spring")),
    readable.replace("k1=12", "k1=13"),
    withState.slice(0, -20),
    custom.slice(0, -1),
    custom.slice(0, -90),
    custom.slice(0, custom.indexOf("_data")),
    flip(custom, custom.length - 60),
  ];
  for (const address of broken) {
    await page.goto("about:blank");
    await page.goto(address);
    assert.match(await alert(page), /This link is damaged/, address);
  }
});

test("a link that inflates past the limit is refused", async (t) => {
  const page = await rig.lab(t, `_data=${gzipSync(Buffer.alloc(70e6, " ")).toString("base64url")}`);
  assert.match(await alert(page), /limit of 64 MB/);
});

test("both embed snippets give students what was ticked, as the preview shows", async (t) => {
  const page = await rig.lab(t, "m1=3&paused");
  await openShare(page, "Embed");
  for (const name of ["Mass 2", "Stiffness 1", "Damping", "Energy"])
    await page.getByRole("checkbox", { name }).uncheck();
  const element = await fieldText(page, "element", /trace notes/);
  const iframe = await fieldText(page, "iframe");
  assert.match(iframe, /^<iframe src="[^"]+".*<\/iframe>\n<p><a href="[^"]+">Open “Double spring”/);

  const hosts = [
    await rig.visit(t, rig.site.publish(hostPage(element))),
    (await rig.visit(t, rig.site.publish(hostPage(iframe)))).frames()[1],
  ];
  for (const embed of [page.locator(".preview"), ...hosts]) {
    await embed.getByRole("slider").first().waitFor();
    assert.deepEqual(
      await embed.getByRole("slider").evaluateAll((all) => all.map(({ name }) => name)),
      ["m1", "k2", "R1", "R2", "w1"],
    );
    assert.equal(await embed.locator("input[type=text][name=m1]").inputValue(), "3");
    assert.deepEqual(
      [await embed.locator(".energy").count(), await embed.locator(".trace").count()],
      [0, 1],
    );
  }
});

test("opened from disk, it explains hosting and takes an address", async (t) => {
  const page = await rig.visit(t, `${fromDisk}#paused`);
  await openShare(page, "Embed");
  assert.ok(await page.getByText("Students need a hosted copy").isVisible());
  await page.getByLabel("Address of the hosted lab").fill("javascript:alert(1)");
  assert.match(await alert(page), /must be a web address/);
  await page.getByLabel("Address of the hosted lab").fill(" physics.example/lab ");
  assert.match(
    await fieldText(page, "iframe", /example/),
    /src="https:\/\/physics\.example\/lab\/#scene=double-spring/,
  );
  assert.match(
    await fieldText(page, "element"),
    /src="https:\/\/physics\.example\/lab\/springlab\.js"/,
  );
});

test("an offline copy works from an embed, from disk, and from another copy", async (t) => {
  const starts = [
    await rig.host(t, '<spring-lab values="k2=9" paused></spring-lab>'),
    await rig.visit(t, `${fromDisk}#k2=9&paused`),
  ];
  for (let page of starts) {
    for (const mass of [2, 3]) {
      await page.evaluate((value) => lab.simulation.set("m1", value), mass);
      await openShare(page, "File");
      const address = pathToFileURL(await save(page, "Download as one HTML file")).href;
      page = await rig.visit(t, address, { offline: true });
      await frames(page);
      assert.deepEqual(
        [await get(page, "m1"), await get(page, "k2"), page.requests],
        [mass, 9, [address]],
      );
      assert.ok((await countColour(page.locator(".scene"), colours.mass1)) > 3000);
    }
  }
});

test("a scene's text stays text everywhere, and a copy with scripts off shows a picture", async (t) => {
  const text = `</script></title></noscript><!--<script>"'><img src=x onerror="window.injected=1">$& &amp;`;
  const controls = [
    { name: "m", property: "mass", target: "bob", label: text, symbol: "<img src=x>" },
  ];
  const scene = oscillator({
    title: text,
    description: text,
    controls,
    view: { hint: text, equations: [text] },
  });
  const assertInert = async (page) => {
    await button(page, "Notes").click();
    assert.deepEqual(await page.locator(".title, .prose, code").allTextContents(), [
      text,
      text,
      text,
    ]);
    assert.deepEqual(
      [await page.locator("img").count(), await page.evaluate(() => window.injected)],
      [0, undefined],
    );
  };
  const page = await rig.lab(t, "paused");
  await page.evaluate((custom) => lab.load(custom), scene);
  await assertInert(page);
  await assertInert(await rig.visit(t, await link(page)));
  await openShare(page, "Embed");
  await assertInert(
    await rig.visit(t, rig.site.publish(hostPage(await fieldText(page, "element")))),
  );
  const framing = await rig.visit(t, rig.site.publish(hostPage(await fieldText(page, "iframe"))));
  assert.deepEqual(
    [await framing.locator("iframe").getAttribute("title"), await framing.locator("img").count()],
    [text, 0],
  );

  await button(page, "File").click();
  const address = pathToFileURL(await save(page, "Download as one HTML file")).href;
  await assertInert(await rig.visit(t, address));
  const still = await rig.visit(t, address, { javaScriptEnabled: false });
  assert.equal(await still.locator("img").count(), 1);
  assert.ok(await still.locator("noscript p").isVisible());
  assert.ok(findColour(await still.screenshot(), colours.mass1).count > 3000);
});

test("a scene is saved, opened and dropped as JSON", async (t) => {
  const page = await rig.lab(t, "m2=4&paused");
  await openShare(page, "File");
  const file = await save(page, "Save scene");

  await drop(page, "dropped.json", JSON.stringify(oscillator({ mass: 5 })));
  assert.equal(await get(page, "m"), 5);
  await drop(page, "dropped.json", '{ "version": 1, ');
  assert.match(await alert(page), /dropped\.json is not valid JSON/);
  assert.equal(await get(page, "m"), 5);
  await page.locator("input[type=file]").setInputFiles(file);
  await whenReady(page);
  assert.equal(await get(page, "m2"), 4);
});

test("a frame is as high as its lab needs on a phone, and no higher than usual on a desktop", async (t) => {
  const page = await rig.lab(t, "scene=hanging-mass&paused");
  await openShare(page, "Embed");
  await page.locator(".preview .scene").waitFor();
  const snippet = await fieldText(page, "iframe");
  assert.doesNotMatch(snippet, /lazy/, "it would print blank");
  const host = await rig.host(t, snippet, { viewport: { width: 390, height: 844 } });
  const inner = host.frames()[1];
  await whenReady(inner);
  await inner.locator(".control").first().waitFor();
  assert.equal(
    await inner.locator(".lab").evaluate((box) => box.scrollHeight - box.clientHeight),
    0,
  );
  await host.setViewportSize({ width: 1280, height: 720 });
  assert.equal((await host.locator("iframe").boundingBox()).height, 640);
  // Narrow columns of a desktop, and then a phone on its side.
  for (const [width, height, parts] of [
    [620, 640, ".controls, .energy, .chart"],
    [960, 640, ".controls, .energy, .chart"],
    [844, 390, ".controls, .scene, .chart"],
  ]) {
    await host.locator("iframe").evaluate((frame, css) => {
      frame.style.cssText = css;
    }, `width: ${width}px; height: ${height}px`);
    await frames(inner);
    const lowest = await inner
      .locator(parts)
      .evaluateAll((all) => Math.max(...all.map((part) => part.getBoundingClientRect().bottom)));
    assert.ok(lowest <= height, `${lowest} in ${width}×${height}`);
  }
});
