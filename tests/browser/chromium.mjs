import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

export function findProgram(name) {
  return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
}

/** The one that CHROMIUM names, or the system's, or else Playwright's own. */
function chromiumPath() {
  if (process.env.CHROMIUM) return findProgram(process.env.CHROMIUM);
  const system = "/usr/bin/chromium-headless-shell";
  return existsSync(system) ? system : undefined;
}

export function launchChromium(flags = []) {
  return chromium.launch({
    executablePath: chromiumPath(),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      ...flags,
    ],
  });
}
