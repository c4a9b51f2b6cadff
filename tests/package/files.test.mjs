import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { findProgram } from "../browser/chromium.mjs";

const packs = /<script type="application\/gzip" lang="(\w+)".*?<\/script>/g;
const page = readFileSync("dist/index.html", "utf8");

for (const [name, content, limit] of [
  ["index.html without its languages", page.replace(packs, ""), 650],
  ["springlab-player.js", readFileSync("dist/springlab-player.js"), 400],
  ...[...page.matchAll(packs)].flatMap(([pack, tag]) => [
    [`${tag} in index.html`, pack, 50],
    [`lang/${tag}.js`, readFileSync(`dist/lang/${tag}.js`), 50],
  ]),
]) {
  test(`${name} is at most ${limit} kB gzipped`, (t) => {
    const size = gzipSync(content).length;
    t.diagnostic(`${Math.round(size / 1000)} kB`);
    assert.ok(size <= 1000 * limit);
  });
}

test("the player has none of the panels' libraries", () => {
  assert.doesNotMatch(readFileSync("dist/springlab-player.js", "utf8"), /uplot|fft\.js/i);
});

test("each built file carries the licences of what is in it", () => {
  const inEngine = ["Springlab", "Emscripten", "musl", "valibot", "AMD"];
  const inPlayer = [...inEngine, "SDL2", "lit-html", "figtree"];
  const inPage = [...inPlayer, "uplot", "fft.js"];
  for (const [file, names] of Object.entries({
    "engine.mjs": inEngine,
    "springlab-player.js": inPlayer,
    "springlab.js": inPage,
    "index.html": inPage,
  })) {
    const text = readFileSync(`dist/${file}`, "utf8");
    for (const name of names)
      assert.match(text, new RegExp(`^== .*${name}.* ==$`, "m"), `${name} in ${file}`);
  }
});

test("a missing prerequisite gives one line that says what to install", (t) => {
  const bin = mkdtempSync(join(tmpdir(), "springlab-"));
  t.after(() => rmSync(bin, { recursive: true }));
  for (const name of ["bash", "dirname", "node", "npm"])
    symlinkSync(findProgram(name), join(bin, name));
  for (const command of ["ci/start", "ci/test"]) {
    const { status, stderr } = spawnSync(command, {
      env: { PATH: bin, HOME: bin },
      encoding: "utf8",
    });
    assert.deepEqual(
      [status, stderr],
      [1, "springlab: micromamba is missing: install micromamba and run this again.\n"],
    );
  }
});
