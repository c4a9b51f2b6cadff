// The element's public interface.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  button,
  colours,
  countColour,
  frames,
  get,
  openPanel,
  oscillator,
  positions,
  pull,
  time,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();
const sliders = (page) =>
  page.getByRole("slider").evaluateAll((all) => all.map(({ name }) => name));
const record = `<script>window.heard = [];
  for (const type of ["change", "error"]) addEventListener(type, (event) => heard.push([type, event.detail]), true);</script>`;
const heard = (page) => page.evaluate(() => heard.splice(0));

async function setAttribute(page, name, value) {
  await page.evaluate(
    ([key, text]) =>
      (text === null ? lab.removeAttribute(key) : lab.setAttribute(key, text)) ??
      lab.ready.catch(() => {}),
    [name, value],
  );
}

test("two labs on one page run independently", async (t) => {
  const page = await rig.host(
    t,
    '<spring-lab paused panels="trace" controls="m1"></spring-lab><spring-lab values="m1=3" panels controls></spring-lab>',
  );
  await page.evaluate(() =>
    (window.other = document.querySelectorAll("spring-lab")[1]).scrollIntoView({ block: "end" }),
  );
  await page.waitForFunction(() => other.simulation.time > 0.2);
  assert.deepEqual([await time(page), await get(page, "m1")], [0, 1]);
  const before = await page.evaluate(() => other.pause() ?? [...other.simulation.positions()]);
  await page.evaluate(() => lab.scrollIntoView());
  await pull(page, "block1", 50);
  await page.mouse.up();
  assert.ok((await positions(page))[1] > 2.7);
  assert.deepEqual(await page.evaluate(() => [...other.simulation.positions()]), before);
});

test("attributes are live, and changes are events", async (t) => {
  const page = await rig.host(
    t,
    `${record}<spring-lab scene="double-spring" values="m1=2&k2=10" controls="m1 k2" paused></spring-lab>`,
  );
  assert.deepEqual(
    [await get(page, "m1"), await get(page, "k2"), await sliders(page), await heard(page)],
    [2, 10, ["m1", "k2"], []],
  );

  await setAttribute(page, "values", " m1 = 0,5 & thirdSpring ");
  assert.deepEqual(
    [await get(page, "m1"), await get(page, "k2"), await get(page, "thirdSpring")],
    [0.5, 6, true],
  );
  await setAttribute(page, "controls", "R1, damping");
  assert.deepEqual(await sliders(page), ["R1", "damping"]);
  await heard(page);
  await page.getByRole("slider").last().press("End");
  await button(page, "Play").click();
  assert.deepEqual(await heard(page), [
    ["change", { name: "damping", value: 2 }],
    ["change", { name: "paused", value: false }],
  ]);
  await setAttribute(page, "paused", "");
  assert.ok(await button(page, "Play").isVisible());
  await setAttribute(page, "panels", "energy");
  await button(page, "Play").click();
  assert.equal(await page.getByRole("button").count(), 0);

  await page.evaluate(() => {
    for (const [name, value] of Object.entries({
      values: "size=3",
      scene: "spring-network",
      controls: "size",
    }))
      lab.setAttribute(name, value);
    return lab.ready;
  });
  assert.deepEqual([(await positions(page)).length, await sliders(page)], [18, ["size"]]);
  assert.deepEqual(
    (await heard(page)).filter(([type]) => type === "error"),
    [],
  );
});

test("a scene comes from src, inline JSON or load(), and a failure keeps the running one", async (t) => {
  const file = rig.site.publish(
    `\ufeff${JSON.stringify(oscillator({ mass: 2 }), null, 2).replaceAll("\n", "\r\n")}`,
  );
  const inline = `<script type="application/json">${JSON.stringify(oscillator({ mass: 3 }))}</script>`;
  const page = await rig.host(
    t,
    `${record}<spring-lab src="${file}" paused></spring-lab><spring-lab>${inline}</spring-lab>`,
    { expectLog: /404/ },
  );
  assert.deepEqual(
    await page
      .locator("spring-lab")
      .evaluateAll((labs) => labs.map((each) => each.simulation.get("m"))),
    [2, 3],
  );

  await setAttribute(page, "src", "/missing.json");
  assert.match((await heard(page))[0][1].message, /missing\.json.*404/);
  const code = await page.evaluate(
    (scene) => lab.load(scene).catch((error) => error.code),
    oscillator({ mass: 0 }),
  );
  assert.deepEqual(
    [code, (await heard(page))[0][1].code, await get(page, "m")],
    ["invalid-scene", "invalid-scene", 2],
  );
  assert.match(await page.getByRole("alert").textContent(), /nodes\[1\]\.mass/);

  await page.evaluate(() => Promise.all([lab.load("spring-network"), lab.load("double-spring")]));
  assert.deepEqual([await get(page, "m1"), await page.getByRole("alert").count()], [1, 0]);
});

test("a bad attribute is named in place and in an event, and the rest still holds", async (t) => {
  const page = await rig.host(
    t,
    `${record}<spring-lab values="m1=-1&m2=4" paused></spring-lab><spring-lab scene="nope"></spring-lab>`,
  );
  const [values, scene] = await page.getByRole("alert").allTextContents();
  assert.match(values, /Mass 1 must be more than 0/);
  assert.match(scene, /built-in scene.*"nope"/);
  assert.deepEqual([await get(page, "m2"), (await heard(page)).length], [4, 2]);
});

test("a script's edits reach the controls and the picture", async (t) => {
  const page = await rig.host(t, "<spring-lab paused></spring-lab>");
  await frames(page);
  const before = await countColour(page.locator(".scene"), colours.mass1);
  await page.evaluate(() => lab.simulation.setMass("block1", 8));
  await frames(page);
  assert.equal(await page.locator("input[type=text][name=m1]").inputValue(), "8");
  assert.ok((await countColour(page.locator(".scene"), colours.mass1)) > 1.4 * before);
  await page.evaluate(() => lab.simulation.dispose() ?? lab.play());
  await frames(page);
  assert.match(await page.locator(".notice").textContent(), /disposed/);
});

test("colours follow CSS variables and the system's theme, also while paused", async (t) => {
  const page = await rig.host(t, "<spring-lab paused></spring-lab>");
  const scene = page.locator(".scene");
  const isDrawn = (colour) =>
    page.waitForFunction((wanted) => {
      const canvas = lab.shadowRoot.querySelector(".scene canvas");
      return new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer,
      ).includes(wanted);
    }, colour);
  await isDrawn(0xffffffff);
  await page.evaluate(() =>
    document.body.style.setProperty("--springlab-mass-1", "hsl(0 100% 50%)"),
  );
  await isDrawn(0xff0000ff);
  await page.emulateMedia({ colorScheme: "dark" });
  await isDrawn(0xff331e18);
  assert.ok((await countColour(scene, [255, 0, 0])) > 3000);
});

for (const width of [320, 600, 820, 3840]) {
  test(`at ${width} px nothing overflows or is clipped, with any panel open`, async (t) => {
    const page = await rig.lab(t, "paused", {
      viewport: { width, height: Math.max(640, (width * 9) / 16) },
    });
    for (const panel of [
      "",
      "More controls",
      "Scenes",
      "Edit",
      "World",
      "Measure",
      "Modes",
      "Sweep",
      "Compare",
      "Solver",
      "Maths",
      "Notes",
      "Share",
    ]) {
      if (panel) await openPanel(page, panel);
      await frames(page, 2);
      const spilt = await page.evaluate(() =>
        [
          ...lab.shadowRoot.querySelectorAll(
            "button, input, select, label, .unit, .title, .energy li, .legend, .clock, math",
          ),
        ]
          .filter((part) => {
            const [inner, outer] = [part, part.closest(".card, .header")].map((each) =>
              each.getBoundingClientRect(),
            );
            return (
              inner.width > 1 &&
              (inner.left < outer.left - 1 ||
                inner.right > Math.min(outer.right, innerWidth) + 1 ||
                part.scrollWidth > part.clientWidth + 2)
            );
          })
          .map((part) => part.outerHTML.replace(/<!--.*?-->/g, "").slice(0, 80)),
      );
      assert.deepEqual(spilt, [], panel);
    }
  });
}

test("a lab fits the height that it is given, with its scene and Play in sight", async (t) => {
  const page = await rig.host(
    t,
    '<spring-lab scene="spring-network" paused style="width: 800px; height: 400px"></spring-lab>',
  );
  await frames(page);
  const outer = await page.locator("spring-lab").boundingBox();
  for (const part of [page.locator(".scene"), button(page, "Play"), page.locator(".energy")]) {
    const { y, height } = await part.boundingBox();
    assert.ok(y + height <= outer.y + 400);
  }
});

test("load() works before the element is in a page, and a mended attribute clears its message", async (t) => {
  const page = await rig.host(t, '<spring-lab values="m1=-2" paused></spring-lab>');
  await setAttribute(page, "values", "m1=2");
  assert.equal(await page.getByRole("alert").count(), 0);
  const size = await page.evaluate(async () => {
    const loose = document.createElement("spring-lab");
    await loose.load("spring-network");
    document.body.append(loose);
    await loose.ready;
    return loose.simulation.get("size");
  });
  assert.equal(size, 5);
});

test("numbers on the axes stay apart and whole at any scale", async (t) => {
  const page = await rig.lab(t, "paused");
  for (const [origin, size] of [
    [0, 1e-10],
    [1000, 1],
    [0, 1e-3],
    [-3e7, 1e7],
  ]) {
    const scene = oscillator();
    scene.nodes = [
      { id: "wall", position: [origin], pinned: true },
      { id: "bob", position: [origin + 1.13 * size] },
    ];
    scene.springs[0].restLength = size;
    await page.evaluate((custom) => lab.load(custom).then(() => lab.simulation.step(400)), scene);
    await frames(page);
    for (const picture of [".scene", ".plot"]) {
      const frame = await page.locator(picture).boundingBox();
      const boxes = (kind) =>
        page
          .locator(`${picture} .${kind}-tick`)
          .evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
      const across = await boxes("x");
      assert.ok(
        across.length >= 2 && across.every((box, i) => i === 0 || box.left > across[i - 1].right),
        `${picture} at ${size}`,
      );
      assert.ok(
        (await boxes("y")).every(({ left }) => left >= frame.x),
        `${picture} at ${size}`,
      );
    }
  }
});
