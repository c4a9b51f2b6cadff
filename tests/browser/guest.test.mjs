// What a lab must not do to the page around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertNear,
  blockOnScreen,
  colours,
  countColour,
  frames,
  get,
  hostPage,
  nodePoint,
  positions,
  pull,
  script,
  time,
  useBrowser,
} from "./support.mjs";

const rig = useBrowser();
const bare = 'panels="" controls=""';

function countResources() {
  window.used = { instances: [], contexts: new Set(), draws: 0, frames: 0 };
  const wrap = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      note(result, ...args);
      return result;
    };
  };
  // The decoder that unpacks the lab's wasm is one too, but is given as bytes.
  wrap(WebAssembly, "instantiate", (instance, source) => {
    if (source instanceof WebAssembly.Module) used.instances.push(instance);
  });
  wrap(
    HTMLCanvasElement.prototype,
    "getContext",
    (context, kind) => kind !== "2d" && used.contexts.add(context),
  );
  wrap(WebGL2RenderingContext.prototype, "drawArrays", () => used.draws++);
  wrap(window, "requestAnimationFrame", () => used.frames++);
  window.wasmBytes = async () =>
    Object.values((await used.instances[0]).exports).find(
      (item) => item instanceof WebAssembly.Memory,
    ).buffer.byteLength;
}

test("24 labs share one wasm instance and one context, and only those in sight work", async (t) => {
  const page = await rig.host(
    t,
    `${script}${`<spring-lab ${bare} style="margin-bottom: 500px"></spring-lab>`.repeat(24)}`,
    { init: countResources },
  );
  const labs = page.locator("spring-lab");
  const times = () => labs.evaluateAll((all) => all.map((each) => each.simulation.time));
  await page.waitForFunction(() => lab.simulation.time > 0.1);
  assert.deepEqual((await times()).slice(1), Array(23).fill(0));

  for (const index of [11, 23]) {
    await labs.nth(index).scrollIntoViewIfNeeded();
    await page.waitForFunction(
      (i) => document.querySelectorAll("spring-lab")[i].simulation.time > 0,
      index,
    );
    assert.ok((await countColour(labs.nth(index), colours.mass2)) > 3000);
  }
  const [first] = await times();
  await labs.evaluateAll((all) => all.slice(20).map((each) => each.pause()));
  await frames(page, 5);
  const work = () => page.evaluate(() => [used.draws, used.frames]);
  const idle = await work();
  await page.waitForTimeout(300);
  assert.deepEqual([await work(), (await times())[0]], [idle, first]);
  assert.deepEqual(await page.evaluate(() => [used.instances.length, used.contexts.size]), [1, 1]);
});

test("moving an element keeps its state, also if it is put back later", async (t) => {
  const page = await rig.host(
    t,
    '<spring-lab values="m1=2" paused></spring-lab><div id="elsewhere"></div>',
  );
  await page.evaluate(() => (window.kept = lab.simulation).step(40));
  const before = await positions(page);
  await page.evaluate(() => elsewhere.append(lab));
  await frames(page);
  assert.ok(await page.evaluate(() => lab.simulation === kept));

  await page.evaluate(() => lab.remove());
  await frames(page);
  await assert.rejects(
    page.evaluate(() => kept.step()),
    /disposed/,
  );
  await page.evaluate(() => document.body.append(lab) ?? lab.ready);
  await frames(page);
  assert.deepEqual(
    [await positions(page), await time(page), await get(page, "m1")],
    [before, 40 / 60, 2],
  );
  assert.ok((await countColour(page.locator(".scene"), colours.mass2)) > 3000);
});

test("removing an element frees it: 1,000 cycles leave no growth", async (t) => {
  const page = await rig.host(t, "", {
    init: countResources,
    viewport: { width: 400, height: 300 },
  });
  const devtools = await page.context().newCDPSession(page);
  const cycle = async (count) => {
    await page.evaluate(async (cycles) => {
      for (let i = 0; i < cycles; i++) {
        const element = document.body.appendChild(document.createElement("spring-lab"));
        await element.ready;
        for (let frame = 0; i % 100 === 0 && frame < 3; frame++)
          await new Promise(requestAnimationFrame);
        element.remove();
      }
    }, count);
    await frames(page);
    for (let round = 0; round < 2; round++) await devtools.send("HeapProfiler.collectGarbage");
    return {
      wasm: await page.evaluate(() => wasmBytes()),
      ...(await devtools.send("Memory.getDOMCounters")),
    };
  };
  // A busy machine shows this remark, whose template is then kept for good.
  await page.evaluate(() => {
    document.body.innerHTML = '<spring-lab values="_speed=1e6"></spring-lab>';
  });
  await page.waitForFunction(
    () => !!document.querySelector("spring-lab").shadowRoot.querySelector(".slowed"),
  );
  await page.evaluate(() => document.querySelector("spring-lab").remove());
  const [warm, after] = [await cycle(20), await cycle(1000)];
  assert.deepEqual(after, warm);
});

test("the host's title, address, canvas, fields, Tab order and scrolling are untouched", async (t) => {
  const body = `<canvas id="canvas" width="33" height="22"></canvas><input id="first"><spring-lab ${bare}></spring-lab><input id="last">
    <div style="height: 3000px"></div><script>window.cancelled = [];
    for (const type of ["mouseup", "mousedown", "keydown", "keyup", "wheel"]) addEventListener(type, (event) => event.defaultPrevented && cancelled.push(type));</script>`;
  const page = await rig.host(t, body);
  const address = page.url();
  await page.waitForFunction(() => lab.simulation.time > 0.1);
  await page.evaluate(() => lab.simulation.set("m1", 2));
  await page.locator("#first").click();
  await page.keyboard.type("a b");
  await page.keyboard.press("Backspace");
  const stops = [];
  for (let i = 0; i < 2; i++) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => document.activeElement.id || document.activeElement.localName),
    );
  }
  await page.locator(".scene").hover();
  await page.mouse.wheel(0, 200);
  await page.waitForFunction(() => scrollY > 100);
  await page.waitForTimeout(500);
  assert.deepEqual(
    [
      await page.title(),
      page.url(),
      await page.locator("#first").inputValue(),
      stops,
      await page.evaluate(() => [canvas.outerHTML, Boolean(canvas.getContext("2d")), cancelled]),
    ],
    [
      "Host",
      address,
      "a ",
      ["spring-lab", "last"],
      ['<canvas id="canvas" width="33" height="22"></canvas>', true, []],
    ],
  );
});

async function assertPicksTruly(page) {
  await frames(page, 4);
  const pointer = await pull(page, "block2", 45);
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await frames(page);
  assertNear(Object.values(await blockOnScreen(page, pointer)), Object.values(pointer), 2);
  assertNear(Object.values(await nodePoint(page, "block2")), Object.values(pointer), 2);
}

for (const scale of [0.5, 2]) {
  for (const style of [`transform: scale(${scale}); transform-origin: 0 0`, `zoom: ${scale}`]) {
    test(`picking is true under "${style}"`, async (t) => {
      await assertPicksTruly(
        await rig.host(
          t,
          `<div style="${style}; width: 600px"><spring-lab ${bare} paused></spring-lab></div>`,
        ),
      );
    });
  }
}

test("in reveal.js slides it picks truly, runs only on its slide, and keeps its keys", async (t) => {
  const page = await rig.host(
    t,
    `<link rel="stylesheet" href="/reveal/reveal.css"><div class="reveal"><div class="slides">
       <section>First</section><section><spring-lab panels="" controls="k1"></spring-lab></section><section>Last</section>
     </div></div><script src="/reveal/reveal.js"></script><script>window.shown = Reveal.initialize({ transition: "none" })</script>`,
    { viewport: { width: 1500, height: 1000 } },
  );
  await page.evaluate(() => shown.then(() => lab.reset()));
  await frames(page, 10);
  await page.evaluate(() => lab.reset());
  await frames(page, 10);
  assert.equal(await time(page), 0);
  await page.evaluate(() => lab.pause() ?? Reveal.next());
  assert.ok((await page.evaluate(() => Reveal.getScale())) > 1.2);
  await page.evaluate(() => lab.play());
  await page.waitForFunction(() => lab.simulation.time > 0);
  await page.evaluate(() => lab.pause());
  await assertPicksTruly(page);
  await page.getByRole("slider").press("ArrowRight");
  assert.deepEqual(
    [(await get(page, "k1")) > 6, await page.evaluate(() => Reveal.getIndices().h)],
    [true, 1],
  );
});

test("it resizes with its container, and after being hidden", async (t) => {
  const page = await rig.host(
    t,
    `<div id="holder" hidden style="width: 900px"><spring-lab ${bare} paused></spring-lab></div>`,
  );
  for (const width of [900, 400, 700]) {
    await page.evaluate((pixels) => {
      holder.hidden = pixels === 700;
      holder.style.width = `${pixels}px`;
    }, width);
    await frames(page);
    await page.evaluate(() => (holder.hidden = false));
    await frames(page, 4);
    assertNear(
      await page.locator(".scene canvas").evaluate((canvas) => canvas.width),
      width - 17,
      4,
    );
    assert.ok((await countColour(page.locator(".scene"), colours.mass2)) > 500);
  }
});

test("the script works in a page that is not UTF-8", async (t) => {
  const page = await rig.visit(
    t,
    rig.site.publish(hostPage(`${script}<spring-lab paused></spring-lab>`), {
      "content-type": "text/html; charset=windows-1252",
    }),
  );
  assert.equal(await page.getByLabel("Speed").locator("option:checked").textContent(), "1×");
});
