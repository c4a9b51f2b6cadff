// The package, installed outside the checkout as a user would.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { colours, countColour, hostPage, useBrowser } from "../browser/support.mjs";
import { createSimulation, readJson } from "../engine/support.mjs";

const rig = useBrowser();
const scratch = mkdtempSync(join(tmpdir(), "springlab-"));
after(() => rmSync(scratch, { recursive: true }));

async function run(cwd, command, ...args) {
  return (await promisify(execFile)(command, args, { cwd, maxBuffer: 1e8 })).stdout;
}

/** The working tree as a repository of its own, with nothing built. */
const repository = join(scratch, "repository");
before(async () => {
  const files = (await run(".", "git", "ls-files", "--cached", "--others", "--exclude-standard"))
    .trim()
    .split("\n");
  for (const file of files.filter(existsSync)) cpSync(file, join(repository, file));
  await run(repository, "git", "init", "--quiet");
  await run(repository, "git", "add", ".");
  await run(
    repository,
    "git",
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.org",
    "commit",
    "--quiet",
    "--message=Test",
  );
});

const program = `
  import "springlab/element";
  import "springlab/player";
  import { createSimulation, sceneNames } from "springlab";
  const sim = await createSimulation("double-spring");
  sim.set("m1", 2);
  sim.step(400);
  console.log(JSON.stringify([sceneNames.includes("spring-network"), ...sim.positions()]));`;

const typedProgram = `${program}
  document.querySelector("spring-lab")?.nodePoint("block1").x.toFixed();
  const lab = document.createElement("spring-lab");
  document.body.append(lab);
  lab.addEventListener("change", ({ detail }) => detail.name.toUpperCase());
  lab.addEventListener("answer", ({ detail }) => detail.score.toFixed());
  lab.addEventListener("error", ({ detail }) => detail.message.trim());
  lab.addEventListener("click", ({ clientX }) => clientX.toFixed());
  // @ts-expect-error
  lab.addEventListener("change", ({ detail }) => detail.nothing);
  // @ts-expect-error
  sim.step("400");`;

async function assertInstalls(t, name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  const files = {
    "package.json": '{ "type": "module" }',
    "main.js": program,
    "typed.ts": typedProgram,
    "page.html": hostPage(
      '<script src="node_modules/springlab/dist/springlab.js"></script><spring-lab></spring-lab>',
    ),
  };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  await run(project, "npm", "install", "--no-audit", "--no-fund", source);
  assert.deepEqual(readdirSync(join(project, "node_modules/springlab")), [
    "LICENSE",
    "README.md",
    "dist",
    "package.json",
  ]);

  const sim = await createSimulation("double-spring");
  sim.set("m1", 2);
  sim.step(400);
  assert.deepEqual(JSON.parse(await run(project, "node", "main.js")), [true, ...sim.positions()]);
  await run(
    project,
    resolve("node_modules/.bin/tsc"),
    "--strict",
    "--noEmit",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "typed.ts",
  );

  const page = await rig.visit(t, pathToFileURL(join(project, "page.html")).href);
  await page.waitForFunction(() => lab.simulation.time > 0);
  assert.ok((await countColour(page.locator(".scene"), colours.mass1)) > 3000);
}

test("the packed package runs under Node, has types, and shows a lab", async (t) => {
  // Packed from a copy with no scripts, since a rebuild would disturb the tests that run alongside.
  const copy = join(scratch, "built");
  for (const file of ["dist", "LICENSE", "README.md", "src"])
    cpSync(file, join(copy, file), { recursive: true });
  writeFileSync(
    join(copy, "package.json"),
    JSON.stringify({ ...readJson("package.json"), scripts: {} }),
  );
  const tarball = (await run(copy, "npm", "pack", "--silent")).trim();
  await assertInstalls(t, "from-pack", join(copy, tarball));
});

test("so does the package from a git URL, which builds itself", (t) =>
  assertInstalls(t, "from-git", `git+${pathToFileURL(repository)}`));

test("a release is refused if its tag is not the package's version", async () => {
  await assert.rejects(
    run(".", "ci/release", "v0.0.0"),
    /the tag is v0\.0\.0, but package\.json has/,
  );
});
