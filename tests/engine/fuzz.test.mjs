// Seeded property-based tests of scene loading and of sequences of calls.
import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv";
import fc from "fast-check";
import {
  createSimulation,
  motion,
  obstructedTangle,
  readJson,
  sceneNames,
  tangle,
} from "./support.mjs";

const settings = { seed: 20261225, numRuns: 400 };
const fitsSchema = new Ajv().compile(readJson("dist/scene.schema.json"));
const awkward = fc.constantFrom(
  0,
  -0,
  -1,
  1,
  2,
  0.5,
  1e-320,
  1e29,
  1e300,
  NaN,
  Infinity,
  null,
  undefined,
  "",
  "auto",
  "grid",
  "__proto__",
  true,
  [],
  {},
);
const anything = fc.oneof(awkward, fc.double({ min: -5, max: 20 }), fc.jsonValue({ maxDepth: 2 }));

function paths(value, path = []) {
  const inner = value && typeof value === "object" ? Object.entries(value).slice(0, 14) : [];
  return inner.flatMap(([key, child]) => [[...path, key], ...paths(child, [...path, key])]);
}

const fracture = readJson("web/scenes/fracture.json");
const sources = [
  readJson("web/scenes/double-spring.json"),
  readJson("web/scenes/spring-network.json"),
  tangle(3),
  obstructedTangle(3, { solver: { method: "l-bfgs" } }),
  readJson("web/scenes/rod.json"),
  readJson("web/scenes/membrane.json"),
  { ...fracture, bodies: [{ ...fracture.bodies[0], size: 4, breakStrain: 1e-4 }] },
];

const spoiltScene = fc.constantFrom(...sources).chain((source) =>
  fc.tuple(fc.constantFrom(...paths(source)), anything).map(([path, value]) => {
    const scene = structuredClone(source);
    path.slice(0, -1).reduce((parent, key) => parent[key], scene)[path.at(-1)] = value;
    return scene;
  }),
);

function assertExplained(error, codes) {
  assert.ok(codes.includes(error.code), error.stack);
  assert.doesNotMatch(error.message, /\[object|^undefined/);
}

test("any spoilt scene either runs and saves, or is refused with a code", async () => {
  let loaded = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: spoiltScene, weight: 9 }, { arbitrary: anything, weight: 1 }),
      async (scene) => {
        const sim = await createSimulation(scene).catch((error) =>
          assertExplained(error, ["invalid-scene", "too-large", "unsupported"]),
        );
        if (!sim) return;
        loaded++;
        try {
          sim.step(2);
        } catch (error) {
          assertExplained(error, ["diverged"]);
        }
        const saved = JSON.parse(JSON.stringify(sim.toScene()));
        assert.ok(fitsSchema(saved), JSON.stringify(fitsSchema.errors));
        const again = await createSimulation(saved);
        assert.deepEqual(motion(again), motion(sim));
        for (const each of [sim, again]) each.dispose();
      },
    ),
    { ...settings, numRuns: 1500 },
  );
  assert.ok(loaded > 150, `only ${loaded} loaded`);
});

const node = fc.oneof(fc.nat(4), fc.constantFrom("block1", "block2"), awkward);
const vector = fc.oneof(
  fc.array(fc.double({ min: -50, max: 50 }), { minLength: 1, maxLength: 2 }),
  anything,
);
const control = fc.constantFrom(
  "m1",
  "k2",
  "w1",
  "R2",
  "damping",
  "thirdSpring",
  "size",
  "mass",
  "bounce",
  "diagonals",
  "method",
  "timeStep",
  "substeps",
);
const call = fc.oneof(
  fc.tuple(fc.constant("step"), fc.oneof(fc.nat(3), fc.constantFrom(-1, NaN, "1"))),
  fc.tuple(
    fc.constant("set"),
    control,
    fc.oneof(anything, fc.constantFrom("euler", "rk4", "newton", "l-bfgs", 3)),
  ),
  fc.tuple(fc.constantFrom("setMass", "setStiffness"), node, anything),
  fc.tuple(fc.constant("grab"), node),
  fc.tuple(fc.constantFrom("moveTo", "release"), vector),
  fc.tuple(fc.constantFrom("reset", "settle")),
);

test("any sequence of calls stays finite, and a failed call changes nothing", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("double-spring", "spring-network"),
      fc.array(call, { minLength: 10, maxLength: 30 }),
      async (name, calls) => {
        const sim = await createSimulation(name);
        for (const [member, ...args] of calls) {
          const before = sim.toScene();
          try {
            sim[member](...args);
          } catch (error) {
            assertExplained(error, ["invalid-value", "too-large", "diverged"]);
            if (error.code !== "diverged") assert.deepEqual(sim.toScene(), before);
          }
          assert.ok([...motion(sim), ...Object.values(sim.energy())].every(Number.isFinite));
        }
        sim.dispose();
      },
    ),
    settings,
  );
});

test("the JSON Schema accepts the built-in scenes and refuses a misspelt field", () => {
  for (const name of sceneNames) assert.ok(fitsSchema(readJson(`web/scenes/${name}.json`)), name);
  assert.ok(!fitsSchema({ ...tangle(2), gravty: [0, 1] }));
  assert.ok(!fitsSchema({ ...tangle(2), gravity: [0, 1, 2] }));
});
