// Whatever fails as a lab starts, its place on the page says so.
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { hostPage, patience, script, useBrowser } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");

/** Unlike the rig's pages, it may throw. */
async function says(t, address, init, words) {
  const page = await rig.browser.newPage();
  t.after(() => page.close());
  await page.addInitScript(init);
  await page.goto(address);
  await page.locator("spring-lab").getByText(words).first().waitFor({ timeout: patience });
}

const inHost = () => rig.site.publish(hostPage(`${script}<spring-lab></spring-lab>`));

test("a script that throws as it loads, or as it makes a lab, leaves a message", async (t) => {
  const loading = "Intl.NumberFormat = undefined";
  await says(t, rig.site.lab, loading, /could not start/);
  await says(t, inHost(), "delete window.ResizeObserver", /could not start/);
  await says(t, inHost(), "delete window.IntersectionObserver", /could not start/);
});

test("so does a page whose script the browser cannot read", async (t) => {
  const page = readFileSync("dist/index.html", "utf8").replace('"use strict";', "new syntax @;");
  await says(t, rig.site.publish(page), "", /needs a newer browser/);
});

/** Turns every SIMD multiplication of one precision into an addition. */
const miscalculating = (multiply) => `
  const { compile } = WebAssembly;
  WebAssembly.compile = (buffer) => {
    const bytes = new Uint8Array(buffer);
    for (let at = 0; at < bytes.length; at++)
      if (bytes[at] === 0xfd && bytes[at + 1] === ${multiply} && bytes[at + 2] === 1) bytes[at + 1] -= 2;
    return compile(bytes);
  };`;

for (const [lanes, multiply] of Object.entries({ f32x4: 0xe6, f64x2: 0xf2 }))
  test(`a browser that gets ${lanes} wrong shows no physics`, (t) =>
    says(t, inHost(), miscalculating(multiply), /does its arithmetic wrongly/));
