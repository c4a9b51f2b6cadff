// Fails if an #include in src/ runs up the layers or round a cycle, or if the core names sl_lab
// outside lab/.
import { readdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

const core = [
  "base",
  "linalg",
  "model",
  "shapes",
  "kernels",
  "terms",
  "constraints",
  "collisions",
  "drive",
  "joints",
  "solve",
  "analysis",
  "lab",
];
/** Lowest first. */
const layers = [...core.map((folder) => `core/${folder}`), "view", "gl", "wasm"];
const layerOf = (path) => layers.findIndex((layer) => path.startsWith(`${layer}/`));

const source = new URL("../../src/", import.meta.url);
const files = readdirSync(source, { recursive: true }).filter((path) => /\.[ch]$/.test(path));

const textOf = (path) => readFileSync(new URL(path, source), "utf8");
const includes = new Map(
  files.map((path) => [path, [...textOf(path).matchAll(/^#include "(.*)"/gm)].map((m) => m[1])]),
);

const faults = files.flatMap((path) => {
  const own = layerOf(path);
  if (own < 0) return [`src/${path}: ${dirname(path)} is not one of the layers`];
  const found = includes
    .get(path)
    .filter((header) => layerOf(header) > own || layerOf(header) < 0)
    .map((header) => `src/${path}: ${header} is not in this layer or one below it`);
  if (own < layers.indexOf("core/lab") && /\bsl_lab/.test(textOf(path))) {
    found.push(`src/${path}: only core/lab and the layers above it may know sl_lab`);
  }
  return found;
});

// With #pragma once a cycle may compile, but only in some orders of inclusion.
const visited = new Set();
function findCycles(path, chain) {
  if (chain.includes(path)) {
    const cycle = [...chain.slice(chain.indexOf(path)), path];
    faults.push(`src/${path} includes itself: ${cycle.join(" > ")}`);
  } else if (!visited.has(path)) {
    visited.add(path);
    for (const header of includes.get(path) ?? []) findCycles(header, [...chain, path]);
  }
}
for (const path of files) findCycles(path, []);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
