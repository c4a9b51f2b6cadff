// The race against the peers, in Chromium. WORKLOAD chooses scenes by a part of their names.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { launchChromium } from "../browser/chromium.mjs";

// Jolt's SIMD build needs shared memory, which needs these headers.
const isolated = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};
const server = createServer(async ({ url }, response) => {
  const { pathname } = new URL(url, "http://localhost");
  const isScript = /\.m?js$/.test(pathname);
  const body = isScript ? await readFile(`.${pathname}`).catch(() => undefined) : "";
  response.writeHead(body === undefined ? 404 : 200, {
    ...isolated,
    "Content-Type": isScript ? "text/javascript" : "text/html",
  });
  response.end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");

const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  console.log(`Chromium ${browser.version()}\n`);
  console.log(
    await page.evaluate(
      async (filter) => (await import("/tests/bench/parts/race.mjs")).raceAll(filter),
      process.env.WORKLOAD,
    ),
  );
} finally {
  await browser.close();
  server.close();
}
