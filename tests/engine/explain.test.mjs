// Errors as data, and as the page words them.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { obstructedTangle, oscillator, readJson } from "./support.mjs";

const web = await importSource(
  "build/wasm/engine",
  ...["load", "explain"].map((name) => `engine/${name}.ts`),
  ...["experiment", "file", "json", "link", "opening", "work"].map((name) => `scene/${name}.ts`),
  "mesh/import.ts",
  "text/catalogue.ts",
  "text/language.ts",
);
const core = await web.loadCore();
const { explain } = web;

function refusalOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

const refusedScene = (scene) => refusalOf(() => new web.Experiment(core, scene).dispose());
const refusedMesh = (text) => refusalOf(() => web.finish(web.importObj(text)));

function refusedValues(scene, values) {
  const design = { scene, values: new Map(Object.entries(values)) };
  const { experiment, problems } = web.finish(web.opening(core, design));
  experiment.dispose();
  return problems;
}

function assertPlain(error) {
  const words = explain(error);
  assert.match(words, /^[A-Z].*[.?]$/);
  assert.doesNotMatch(words, /e-30|e\+?30\b|undefined|\[object|\{\w+\}/);
  // The format's own names come only in quotes, in a list of fields, or after the plain words.
  const plain = words.replace(
    / See \S+( \(id .*\))? in the scene\.$|; its fields are .*|"[^"]*"/g,
    "",
  );
  assert.doesNotMatch(plain, /\b[a-z]+[A-Z]|\w\[\d|[a-z]\.[a-z]/, words);
}

test("an error has a code, a path and parameters, and is worded for each reader", () => {
  const error = refusedScene(oscillator({ mass: -2 }));
  const params = {
    field: "nodes[1].mass",
    id: "bob",
    value: -2,
    min: 1e-30,
    max: 1e30,
    unit: "kg",
  };
  assert.deepEqual({ ...error }, { code: "invalid-scene", path: "nodes[1].mass", params });
  assert.match(error.message, /^nodes\[1\]\.mass \(id "bob"\) must be .* from 1e-30 to 1e\+30 kg/);
  assert.equal(
    explain(error),
    'Mass must be more than 0. See nodes[1].mass (id "bob") in the scene.',
  );
  const labelOf = (path) => ({ "nodes[1].mass": "Load" })[path];
  assert.equal(explain(error, labelOf), "Load must be more than 0.");
  assert.equal(explain(refusedMesh("\nv 1 2 x")), 'The word "x" is not a number. See line 2.');
});

test("a control's error names its label, and only the bound that was passed", () => {
  const cases = [
    ["m", "0", "Mass must be more than 0."],
    ["m", "1e-40", "Mass is too small."],
    ["m", "1e40", "Mass is too large."],
    ["k", "-1", "Stiffness must be 0 or more."],
    ["k", "1,000", 'Stiffness: "1,000" is ambiguous. Do you mean 1000 or 1? Type one of those.'],
    ["timeStep", "-1", "Time step must be more than 0."],
    ["substeps", "0", 'Substeps must be from 1 to 20,000. It may also be "auto".'],
    ["iterations", "2.5", "Iterations must be a whole number, but it is 2.5."],
    ["airdrag", "1", 'There is no control named "airdrag". Did you mean "airDrag"?'],
  ];
  for (const [name, typed, words] of cases) {
    const [error] = refusedValues(oscillator(), { [name]: typed });
    assert.deepEqual([error.path, explain(error)], [name, words]);
  }
  const [stiff] = refusedValues(oscillator(), { k: "1e20" });
  assert.match(
    explain(stiff),
    /^One time step would need too many substeps\..* Check Stiffness\.$/,
  );
});

function* spoilings(value, bad, rebuild = (whole) => whole) {
  for (const [key, child] of Object.entries(value).slice(0, Array.isArray(value) ? 2 : 99)) {
    const put = (entry) => rebuild(Object.assign(structuredClone(value), { [key]: entry }));
    for (const entry of bad) yield put(entry);
    if (typeof child === "object") yield* spoilings(child, bad, put);
  }
}

test("every spoilt field and control is refused in plain words, with its place", () => {
  const scenes = ["resonance", "membrane", "fracture"].map((name) =>
    readJson(`web/scenes/${name}.json`),
  );
  scenes[2].bodies[0].size = 4;
  let refused = 0;
  for (const scene of [...scenes, obstructedTangle(3)]) {
    for (const spoilt of spoilings(scene, [-1, 1e40, "x", [], { a: 1 }])) {
      const error = refusedScene(spoilt);
      if (!error) continue;
      refused++;
      assertPlain(error);
      if (error.code === "invalid-scene") assert.ok(explain(error).includes(error.path));
    }
    const names = [...(scene.controls ?? []).map(({ name }) => name), "timeStep", "method"];
    for (const typed of ["-1", "1e-40", "1e25", "1e40", "x"])
      refusedValues(scene, Object.fromEntries(names.map((name) => [name, typed]))).forEach(
        assertPlain,
      );
  }
  assert.ok(refused > 1000, `${refused}`);
  for (const text of [
    "",
    "v 1 2",
    "v 1,5 2 3",
    "v 1e99 0 0",
    "f 0 1 2",
    "f 1 2 3",
    "v1 2 3",
    "f a",
  ]) {
    assertPlain(refusedMesh(text));
    assert.match(explain(refusedMesh(text)), / See line 1\.$/);
  }
});

test("the page's words follow its language, while messages and links stay English", async (t) => {
  const english = Object.entries(web.englishMessages()).filter(([, each]) => !each.other);
  globalThis.springlabLanguages = {
    de: Object.fromEntries(english.map(([key, message]) => [key, `Ä${message}`])),
  };
  const experiment = new web.Experiment(core, oscillator());
  const attempt = async () => ({
    error: refusalOf(() => experiment.set("iterations", [0.5])),
    link: await web.encodeLink(experiment.design),
  });
  const before = await attempt();
  web.useLanguage("de");
  t.after(() => web.useLanguage("en"));
  const { error, link } = await attempt();
  assert.deepEqual([error.message, link], [before.error.message, before.link]);
  assert.equal(explain(error), "ÄÄÄIterations must be a whole number, but it is Äa list of 1.");
  assert.equal(experiment.control("m").spec.label, "ÄMass");
  assert.equal(refusedScene(experiment.toScene()), undefined);
  experiment.dispose();
});

test("the line of a slip in JSON is the first at which no ending could mend it", () => {
  const slip = fc.constantFrom(",", "]", "}", "[", "{", ":", "NaN", "// note", "1", '"', "“a”");
  const found = fc.property(fc.jsonValue({ maxDepth: 3 }), slip, fc.nat(), (value, extra, at) => {
    const lines = JSON.stringify({ a: value, b: [1, { c: -2e-7 }] }, null, 1).split("\n");
    // After a line that ends a field's value with no comma, only a closing bracket can follow.
    const ends = [...lines.keys()].filter((line) => /^\s*[\]}],?$/.test(lines[line]));
    const line = ends[at % ends.length];
    fc.pre(extra !== lines[line].trim()[0]);
    const text = lines.toSpliced(line, 0, extra).join("\n");
    // A comma is wrong only once the bracket has come.
    assert.equal(web.finish(web.findingFault(text)), line + (extra === "," ? 2 : 1), text);
  });
  fc.assert(found, { seed: 12, numRuns: 300 });
});

test("a link that was copied with its sentence's punctuation opens as the clean one", async () => {
  for (const paused of [true, undefined]) {
    const link = await web.encodeLink({ scene: "beats", values: new Map([["m1", "2.5"]]), paused });
    const clean = await web.decodeLink(link);
    assert.deepEqual(clean.problems, []);
    for (const end of [".", ",", ";", ")", ")."])
      assert.deepEqual(await web.decodeLink(link + end), clean);
  }
});
