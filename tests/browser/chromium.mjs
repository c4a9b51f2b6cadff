import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export function findProgram(name) {
  return execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();
}

/** The system's Chromium, or the one that CHROMIUM names. */
export function launchChromium(flags = []) {
  return chromium.launch({
    executablePath: findProgram(process.env.CHROMIUM ?? "chromium-headless-shell"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      ...flags,
    ],
  });
}
