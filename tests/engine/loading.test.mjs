// Loading in slices. How long a slice takes is for tests/bench/loading.mjs; these count the work.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { sceneFromObj } from "../../dist/engine.mjs";
import { ball } from "./meshes.mjs";
import { assertNear, createSimulation, readJson, sceneNames, sheet } from "./support.mjs";

const modules = ["bodies", "name-index", "json", "build", "targets", "validate", "work"];
const web = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  ...modules.map((name) => `scene/${name}.ts`),
);
const core = await web.loadCore();
const seeded = { seed: 11, numRuns: 200 };

/** How often each function of the wasm is called, until the test ends. */
function countCalls(t) {
  const calls = { all: 0 };
  const own = {};
  for (const name of Object.keys(core.wasm).filter((each) => /^_(sl_|malloc|free)/.test(each))) {
    own[name] = core.wasm[name];
    calls[name] = 0;
    core.wasm[name] = (...values) => {
      calls[name]++;
      calls.all++;
      return own[name](...values);
    };
  }
  t.after(() => Object.assign(core.wasm, own));
  return calls;
}

function run(work, paused = () => {}) {
  for (let sum = 0; ; ) {
    const { done, value } = work.next();
    paused();
    if (done) return { sum, value };
    assert.ok(value >= 0);
    sum += value;
  }
}

const sliders = (count) =>
  Array.from({ length: count }, (_, index) => ({
    name: `k${index}`,
    property: "stiffness",
    target: ["cloth", "cloth.stretch", "cloth.shear", "cloth.bend"][index % 4],
  }));

test("the progress of validation and of set-up adds up to one", () => {
  const builtIn = sceneNames.map((name) => readJson(`web/scenes/${name}.json`));
  const others = [{ version: 1, dimensions: 1 }, sheet({ size: 70 }), sceneFromObj(ball(20))];
  for (const scene of [...builtIn, ...others]) {
    const valid = run(web.validating(core, scene));
    const made = run(web.building(core, valid.value, {}));
    made.value.lab.destroy();
    assertNear([valid.sum, made.sum], [1, 1], 1e-9, scene.title);
  }
});

test("a set-up that is cancelled at any pause frees all that it took", (t) => {
  const scene = sheet({ size: 60 });
  const calls = countCalls(t);
  for (let pauses = 0, done = false; !done; pauses += pauses < 6 ? 1 : 5) {
    const work = web.building(core, scene, {});
    let value;
    for (let pause = 0; pause < pauses && !done; pause++) ({ done, value } = work.next());
    if (done) value.lab.destroy();
    work.return();
    assert.deepEqual([calls._sl_destroy, calls._free], [calls._sl_create, calls._malloc]);
  }
  assert.ok(calls._sl_create > 10);
});

test("the work between pauses is bounded, and controls add none for each spring", (t) => {
  const calls = countCalls(t);
  const [none, many, own] = [[], sliders(200), undefined].map((controls) => {
    const first = calls.all;
    let last = first;
    const { value } = run(web.building(core, sheet({ size: 100 }, { controls }), {}), () => {
      assert.ok(calls.all - last <= 6 * web.itemsBetweenPauses);
      last = calls.all;
    });
    value.lab.destroy();
    return { calls: last - first, controls: [...value.controls.values()] };
  });
  assert.ok(many.calls - none.calls <= 200);
  assert.equal(new Set(many.controls.slice(0, 200).map(({ indices }) => indices)).size, 4);
  assert.equal(own.controls.find(({ spec }) => spec.name === "k").indices.length, 59_002);
});

test("100 bodies of size 500 are refused before any is made", async (t) => {
  const [body] = sheet({ size: 500 }).bodies;
  const bodies = Array.from({ length: 100 }, (_, index) => ({ ...body, id: `cloth${index}` }));
  const scene = sheet({}, { bodies });
  const refusal = { code: "too-large", message: /^bodies\[1\]: .*size 500.*300,000 nodes/ };
  await assert.rejects(createSimulation(scene), refusal);
  const calls = countCalls(t);
  assert.throws(() => web.build(core, scene, {}), refusal);
  assert.deepEqual([calls._sl_make_lattice, calls._sl_create, calls._malloc], [0, 0, 0]);
});

test("each kind of body is counted exactly from its recipe", () => {
  const edges = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const notches = fc.oneof(fc.double({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0.25, 0.5));
  const sizes = fc.integer({ min: 2, max: 9 });
  const counted = fc.property(sizes, sizes, notches, (size, height, notch) => {
    const flat = { min: [0, 0], max: [4, height] };
    for (const body of [
      { shape: "grid", ...flat },
      { shape: "triangular", ...flat, notch },
      { shape: "cloth", corner: [0, 0, 0], edges: edges.slice(1) },
      { shape: "solid", corner: [0, 0, 0], edges },
      { shape: "rod", from: [0, 0, 0], to: [1, 0, 0], thickness: 0.1 },
    ]) {
      const scene = { dimensions: body.min ? 2 : 3, bodies: [{ id: "b", size, ...body }] };
      const { nodes, springs, faces = [] } = web.listBodies(core, scene);
      const made = { nodes: nodes.length, springs: springs.length, faces: faces.length };
      assert.deepEqual(web.countScene(core, scene), made);
    }
  });
  fc.assert(counted, seeded);
});

test("a fault far down a long list is named by its own index", async () => {
  const nodes = Array.from({ length: 2000 }, (_, x) => ({ position: [x] }));
  for (const index of [0, 511, 512, 1999]) {
    const wrong = nodes.with(index, { id: "a", position: [0, 1] });
    await assert.rejects(createSimulation({ version: 1, dimensions: 1, nodes: wrong }), {
      message: new RegExp(`^nodes\\[${index}\\]\\.position \\(id "a"\\) must be a list of 1`),
    });
  }
});

test("selections and their overlaps are those that a plain search finds", () => {
  const group = fc.constantFrom("a", "a.b", "a.b.c", "a.c", "ab");
  const groups = fc.array(fc.option(group, { nil: undefined }), { minLength: 4, maxLength: 30 });
  const targets = fc.array(fc.array(fc.oneof(group, fc.nat(3)), { minLength: 1, maxLength: 3 }));
  const agrees = fc.property(groups, targets, (some, wanted) => {
    const all = [...some, "a.b.c", "a.c", "ab"];
    const items = all.map((name) => ({ group: name }));
    const catalogue = new web.NameIndex("node", items);
    const search = (name) =>
      [...all.keys()].filter((index) => index === name || `${all[index]}.`.startsWith(`${name}.`));
    const lists = wanted.map((target) => catalogue.select(target, "target"));
    const typical = web.finish(web.findingTypical(lists));
    for (const [at, list] of lists.entries()) {
      assert.deepEqual(list, [...new Set(wanted[at].flatMap(search))]);
      const shorter = lists.filter((other) => other.length < list.length).flat();
      assert.equal(typical.get(list), list.find((index) => !shorter.includes(index)) ?? list[0]);
      for (const other of lists) {
        const shared = list.some((index) => other.includes(index));
        assert.equal(web.shareAnIndex(list, other), shared);
      }
    }
  });
  fc.assert(agrees, seeded);
});

test("long JSON is parsed in slices to the same value, or the same fault", (t) => {
  const outcome = (parse) => {
    try {
      return parse();
    } catch ({ message }) {
      return message;
    }
  };
  const entry = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom('",[', "\\", "]}"));
  const long = fc.array(entry, { minLength: 1, maxLength: 5 }).map((entries) => {
    const copies = Math.ceil(3e5 / JSON.stringify(entries).length);
    return Array(copies).fill(entries).flat();
  });
  const fields = fc.record({ a: entry, nodes: long, b: fc.array(entry), c: fc.constant([]) });
  const slip = fc.constantFrom("", "", ",", "]", "}", '"', "[");
  const same = fc.property(fields, slip, fc.nat(4e5), (value, extra, at) => {
    const whole = JSON.stringify(value);
    const text = whole.slice(0, at) + extra + whole.slice(at);
    assert.deepEqual(
      outcome(() => web.finish(web.parsingJson(text))),
      outcome(() => JSON.parse(text)),
    );
  });
  fc.assert(same, { ...seeded, numRuns: 25 });

  const filler = `"${"x".repeat(2e5)}"`;
  for (const list of [`${filler},`, `${filler},,1`, `${" ".repeat(2e5)},1`])
    assert.throws(() => web.finish(web.parsingJson(`{"nodes":[${list}]}`)), SyntaxError);

  const text = JSON.stringify(sceneFromObj(ball(40)));
  const { mock } = t.mock.method(JSON, "parse");
  assertNear(run(web.parsingJson(text)).sum, 1, 1e-9);
  assert.ok(text.length > 8e5 && mock.calls.every((call) => call.arguments[0].length < 1.4e5));
});
