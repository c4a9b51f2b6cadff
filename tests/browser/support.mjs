// A browser, a loopback server for dist/, and what the browser tests share.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { PNG } from "pngjs";
import sirv from "sirv";
import { launchChromium } from "./chromium.mjs";

export { assertNear, oscillator } from "../engine/support.mjs";

/** In milliseconds, long enough that a busy machine is never the cause of a failure. */
export const patience = Number(process.env.PATIENCE_MS ?? 120_000);

export const fromDisk = new URL("../../dist/index.html", import.meta.url).href;

/** dist/ is served from a sub-path, as on a course site. `pages` holds other files by path. */
export async function serve() {
  const pages = new Map();
  const folders = {
    "/course/lab": sirv("dist", { dev: true }),
    "/reveal": sirv("node_modules/reveal.js/dist", { dev: true }),
  };
  const server = createServer((request, response) => {
    const page = pages.get(request.url);
    const prefix = Object.keys(folders).find((path) => request.url.startsWith(`${path}/`));
    if (page)
      return response
        .writeHead(200, { "content-type": "text/html; charset=utf-8", ...page.headers })
        .end(page.body);
    if (!prefix) return response.writeHead(request.url === "/favicon.ico" ? 204 : 404).end();
    request.url = request.url.slice(prefix.length);
    return folders[prefix](request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  return {
    lab: `${origin}/course/lab/`,
    /** Returns its address. */
    publish(body, headers) {
      const path = `/page${pages.size}`;
      pages.set(path, { body, headers });
      return origin + path;
    },
    close: () => server.close(),
  };
}

export const script = '<script src="/course/lab/springlab.js"></script>';

export function hostPage(body) {
  return `<!doctype html><html lang="en"><title>Host</title><body>${body}</body></html>`;
}

/** One browser and server for a test file. A page fails its test if it throws or logs an error. */
export function useBrowser(...flags) {
  const rig = {};
  before(async () => {
    [rig.browser, rig.site] = await Promise.all([launchChromium(flags), serve()]);
  });
  after(async () => {
    await rig.browser.close();
    rig.site.close();
  });

  rig.visit = async (t, address, { init, expectLog, ...options } = {}) => {
    const context = await rig.browser.newContext({
      viewport: { width: 1280, height: 720 },
      ...options,
    });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const errors = [];
    page.requests = [];
    page.on("request", (request) => page.requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on(
      "console",
      (message) =>
        message.type() === "error" &&
        !expectLog?.test(message.text()) &&
        errors.push(message.text()),
    );
    t.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    if (init) await page.addInitScript(init);
    await page.goto(address);
    if (options.javaScriptEnabled !== false) await whenReady(page);
    return page;
  };
  rig.lab = (t, fragment = "", options) => rig.visit(t, `${rig.site.lab}#${fragment}`, options);
  rig.host = (t, body, options) => rig.visit(t, rig.site.publish(hostPage(script + body)), options);
  return rig;
}

/** Also names the first lab `lab` in the page. */
export function whenReady(frame) {
  return frame.evaluate(async () => {
    const labs = [...document.querySelectorAll("spring-lab")];
    window.lab = labs[0];
    // A link that fails is followed by a second load.
    for (let round = 0; round < 2; round++)
      await Promise.allSettled(labs.map((each) => each.ready));
  });
}

export function frames(page, count = 3) {
  return page.evaluate(async (left) => {
    for (let i = 0; i < left; i++) await new Promise(requestAnimationFrame);
  }, count);
}

export const nodePoint = (page, node) => page.evaluate((name) => lab.nodePoint(name), node);
export const get = (page, name) => page.evaluate((control) => lab.simulation.get(control), name);
export const time = (page) => page.evaluate(() => lab.simulation.time);
export const positions = (page) => page.evaluate(() => [...lab.simulation.positions()]);
export const velocities = (page) => page.evaluate(() => [...lab.simulation.velocities()]);
export const button = (page, name) => page.getByRole("button", { name, exact: true }).first();

/** Presses on a node and moves by (dx, dy), without letting go. Returns where the pointer is. */
export async function pull(page, node, dx, dy = 0) {
  const { x, y } = await nodePoint(page, node);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  return { x: x + dx, y: y + dy };
}

export const colours = {
  trace: [0xcc, 0x1f, 0x76],
  mass1: [0x63, 0x49, 0xe6],
  mass2: [0x00, 0x80, 0x5f],
};

/** The pixels of a PNG that are near a colour: how many, and the middle of their bounding box. */
export function findColour(bytes, colour, tolerance = 40) {
  const { data, width } = PNG.sync.read(bytes);
  const box = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let i = 0; i < data.length / 4; i++) {
    if (colour.some((value, channel) => Math.abs(data[4 * i + channel] - value) > tolerance))
      continue;
    const [x, y] = [i % width, Math.floor(i / width)];
    Object.assign(box, {
      count: box.count + 1,
      left: Math.min(box.left, x),
      right: Math.max(box.right, x + 1),
      top: Math.min(box.top, y),
      bottom: Math.max(box.bottom, y + 1),
    });
  }
  return { ...box, x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 };
}

export async function countColour(locator, colour, tolerance) {
  return findColour(await locator.screenshot(), colour, tolerance).count;
}

/** The centre of the double spring's second block in a screenshot, along two lines through `near`. */
export async function blockOnScreen(page, near) {
  const { width, height } = page.viewportSize();
  const look = async (clip) =>
    findColour(await page.screenshot({ clip, scale: "css" }), colours.mass2, 12);
  const across = await look({ x: 0, y: Math.round(near.y), width, height: 1 });
  const down = await look({ x: Math.round(near.x), y: 0, width: 1, height });
  return { x: across.x, y: down.y };
}

/** Presses a panel's button by its label, in the top bar or its menu. An open panel then closes. */
export async function openPanel(page, name) {
  const more = page.locator(".header [data-menu][aria-expanded=false]").first();
  if (!(await button(page, name).isVisible()) && (await more.isVisible())) await more.click();
  await button(page, name).click();
}
