// WebKitGTK, by the W3C's WebDriver protocol. Playwright drives only its own build of WebKit.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { patience } from "./support.mjs";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** It draws a few frames a second, so conditions are polled. */
async function until(check) {
  for (const end = Date.now() + patience; Date.now() < end; await delay(100)) {
    const found = await check();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${check}`);
}

/** Its language is "C", as on many a lab's Linux machine. */
export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    env: { ...process.env, LC_ALL: "C.UTF-8" },
    stdio: "ignore",
  });
  let address = `http://127.0.0.1:${port}`;
  const send = async (path, body, method = body ? "POST" : "GET") => {
    const response = await fetch(address + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await until(() => send("/status").catch(() => false));
  const { sessionId } = await send("/session", {
    capabilities: { alwaysMatch: { timeouts: { script: patience } } },
  });
  address += `/session/${sessionId}`;
  await send("/window/rect", { width: 1280, height: 800 });

  const evaluate = (work, ...args) =>
    send("/execute/sync", { script: `return (${work})(...arguments)`, args });
  const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });
  const moveTo = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  return {
    evaluate,
    waitFor: (work, ...args) => until(() => evaluate(work, ...args)),
    async goto(url) {
      await send("/url", { url: "about:blank" });
      await send("/url", { url });
    },
    drag: (from, to = from) => act("pointer", [moveTo(from), down, moveTo(to), up]),
    type: (keys) =>
      act(
        "key",
        [...keys].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value }))),
      ),
    screenshot: async () => Buffer.from(await send("/screenshot"), "base64"),
    async close() {
      await send("", undefined, "DELETE").finally(() => driver.kill());
    },
  };
}
