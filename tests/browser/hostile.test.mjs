// Pages and machines that withhold something.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { launchChromium } from "./chromium.mjs";
import {
  button,
  colours,
  countColour,
  frames,
  hostPage,
  positions,
  script,
  useBrowser,
  whenReady,
} from "./support.mjs";

const rig = useBrowser();

test("it runs in a sandboxed frame, and shows what it cannot save or copy", async (t) => {
  const frame = `<iframe sandbox="allow-scripts" src="${rig.site.lab}#scene=double-spring&m1=2" width="1200" height="680"></iframe>`;
  const page = await rig.visit(t, rig.site.publish(hostPage(frame)), {
    expectLog: /sandbox|permissions policy/i,
  });
  const [, inner] = page.frames();
  await whenReady(inner);
  await inner.waitForFunction(() => lab.simulation.time > 0.1);
  assert.ok((await countColour(inner.locator(".scene"), colours.mass1)) > 3000);

  await button(inner, "Share").click();
  await button(inner, "Copy Link").click();
  await inner.getByText("The clipboard is blocked").waitFor();
  assert.match(
    await inner
      .locator("#link")
      .evaluate((field) => field.value.slice(field.selectionStart, field.selectionEnd)),
    /^http.*m1=2$/,
  );
  await button(inner, "File").click();
  await inner.getByText("Save scene").click();
  assert.equal(JSON.parse(await inner.locator("#saved").inputValue()).nodes[1].mass, 2);
  await button(inner, "Picture").click();
  await inner.getByText("Save picture").click();
  assert.ok(
    await inner
      .getByAltText("A still picture of the lab")
      .evaluate((image) => image.decode().then(() => image.naturalWidth > 500)),
  );
});

const withPolicy = (policy) =>
  rig.site.publish(hostPage(`${script}<spring-lab></spring-lab>`), {
    "content-security-policy": policy,
  });

test("it runs under a policy that allows only its script and wasm-unsafe-eval", async (t) => {
  const page = await rig.visit(
    t,
    withPolicy("default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"),
  );
  await page.evaluate(async () => {
    while (lab.simulation.time < 0.1) await new Promise(requestAnimationFrame);
  });
  assert.ok((await countColour(page.locator(".scene"), colours.mass1)) > 3000);
});

test("where wasm is blocked, missing or has no SIMD, it says so in place", async (t) => {
  const noSimd = () => {
    WebAssembly.compile = () =>
      Promise.reject(new WebAssembly.CompileError("invalid value type 'Simd128'"));
  };
  const pages = [
    await rig.visit(t, withPolicy("script-src 'self'"), { expectLog: /Content Security Policy/ }),
    await rig.host(t, "<spring-lab></spring-lab>", { init: () => delete window.WebAssembly }),
    await rig.lab(t, "scene=spring-network", { init: noSimd }),
  ];
  for (const page of pages) {
    assert.match(
      await page.getByRole("alert").textContent(),
      /^\s*Springlab needs WebAssembly with SIMD/,
    );
    assert.equal(await page.evaluate(() => lab.ready.catch((error) => error.code)), "unsupported");
  }
});

/** The part of the pixels that differ visibly. */
function difference(...shots) {
  const [a, b] = shots.map((shot) => PNG.sync.read(shot).data);
  return a.filter((value, i) => Math.abs(value - b[i]) > 48).length / a.length;
}

function watchContext() {
  const { drawArrays } = WebGL2RenderingContext.prototype;
  window.draws = 0;
  WebGL2RenderingContext.prototype.drawArrays = function (...args) {
    window.switcher ??= this.getExtension("WEBGL_lose_context");
    window.draws++;
    drawArrays.apply(this, args);
  };
}

test("a lost context keeps drawing, and comes back with the state intact", async (t) => {
  const page = await rig.lab(t, "paused", { init: watchContext });
  const redraw = async () => {
    await page.evaluate(() => (window.draws = 0) || lab.simulation.step(0));
    await frames(page);
    return [await page.locator(".scene").screenshot(), await page.evaluate(() => window.draws > 0)];
  };
  await page.evaluate(() => lab.simulation.step(200));
  await redraw();
  const [state, [before]] = [await positions(page), await redraw()];
  await page.evaluate(() => switcher.loseContext());
  const [during, usedGlWhileLost] = await redraw();
  await page.evaluate(() => switcher.restoreContext());
  await page.waitForFunction(() => lab.simulation.step(0) ?? window.draws > 0);
  const [after, usedGlAfter] = await redraw();
  assert.deepEqual([usedGlWhileLost, usedGlAfter, await positions(page)], [false, true, state]);
  assert.ok(difference(before, during) < 0.003);
  assert.equal(difference(before, after), 0);
});

test("with no WebGL, Canvas 2D draws the same picture", async (t) => {
  const plain = await launchChromium(["--disable-3d-apis"]);
  t.after(() => plain.close());
  for (const name of ["double-spring", "spring-network"]) {
    const pages = [
      await rig.lab(t, `scene=${name}&paused`),
      await plain.newPage({ viewport: { width: 1280, height: 720 } }),
    ];
    await pages[1].goto(pages[0].url());
    await whenReady(pages[1]);
    assert.equal(
      await pages[1].evaluate(() => document.createElement("canvas").getContext("webgl2")),
      null,
    );
    const shots = [];
    for (const page of pages) {
      await page.evaluate(() => lab.reset() ?? lab.simulation.step(300));
      await frames(page);
      await page.evaluate(() => lab.simulation.step(0));
      await frames(page);
      shots.push(await page.screenshot());
    }
    assert.ok(difference(...shots) < 0.003, `${name} differs by ${difference(...shots)}`);
    assert.ok((await countColour(pages[1].locator(".scene"), colours.mass1)) > 1000);
  }
});
