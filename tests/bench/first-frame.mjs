// The time from opening dist/index.html on disk to the first thing that WebGL is asked to draw.
import { launchChromium } from "../browser/chromium.mjs";
import { median, table } from "./parts/measure.mjs";

function watchDrawing() {
  window.firstDrawn = new Promise((resolve) => {
    const { prototype } = WebGL2RenderingContext;
    for (const name of ["drawArrays", "drawArraysInstanced"]) {
      const draw = prototype[name];
      prototype[name] = function (...args) {
        resolve(performance.now());
        return draw.apply(this, args);
      };
    }
  });
}

const browser = await launchChromium();
try {
  const rows = [];
  for (const scene of ["double-spring", "cloth"]) {
    const times = [];
    for (let run = 0; run < 5; run++) {
      const page = await browser.newPage();
      await page.addInitScript(watchDrawing);
      await page.goto(new URL(`../../dist/index.html#scene=${scene}`, import.meta.url).href);
      times.push(await page.evaluate(() => window.firstDrawn));
      await page.close();
    }
    rows.push([scene, median(times)]);
  }
  console.log(table(["scene", "ms to the first frame"], rows));
} finally {
  await browser.close();
}
