import assert from "node:assert/strict";
import { test } from "node:test";
import { parts, startExperiment } from "./parts.mjs";
import {
  assertNear,
  createSimulation,
  methods,
  motion,
  obstructedTangle,
  oscillator,
  sceneNames,
  tangle,
} from "./support.mjs";

/** For each property: a control's target, a new value, and the same edit made to a scene. */
const edits = {
  mass: [2, 0.05, (scene) => scene.nodes[2]],
  width: [2, 0.1, (scene) => scene.nodes[2]],
  pinned: [2, true, (scene) => scene.nodes[2]],
  stiffness: [4, 900, (scene) => scene.springs[4]],
  restLength: [4, 0.2, (scene) => scene.springs[4]],
  damping: [3, 40, (scene) => scene.springs[3]],
  enabled: [4, false, (scene) => scene.springs[4]],
  breakStrain: [4, 0.01, (scene) => scene.springs[4]],
  disorder: [undefined, 0.9, (scene) => (scene.disorder = {}), "amount"],
  gravity: ["x", -7, (scene) => scene.gravity, 0],
  airDrag: [undefined, 2, (scene) => scene],
  wallRule: [undefined, "mirror", (scene) => scene.walls, "rule"],
  wallMin: ["x", -3, (scene) => scene.walls.min, 0],
  wallMax: ["x", 3, (scene) => scene.walls.max, 0],
  restitution: [undefined, 0.3, (scene) => scene.walls],
  friction: [undefined, 0.9, (scene) => scene.walls],
  method: [undefined, "leapfrog", (scene) => scene.solver],
  precision: [undefined, "single", (scene) => scene.solver],
  timeStep: [undefined, 0.03, (scene) => scene.solver],
  substeps: [undefined, 11, (scene) => scene.solver],
  iterations: [undefined, 3, (scene) => scene.solver],
  wind: ["x", 9, (scene) => scene.wind.velocity, 0],
  windDrag: [undefined, 4, (scene) => scene.wind, "drag"],
  obstacleX: [0, 0.4, (scene) => scene.obstacles[0].position, 0],
  obstacleY: [0, 0.4, (scene) => scene.obstacles[0].position, 1],
  obstacleZ: [0, 0.4, (scene) => scene.obstacles[0].position, 2],
  obstacleRadius: [0, 0.5, (scene) => scene.obstacles[0], "radius"],
  obstacleFriction: [1, 2, (scene) => scene.obstacles[1], "friction"],
  obstacleEnabled: [0, false, (scene) => scene.obstacles[0], "enabled"],
  rigid: [4, true, (scene) => scene.springs[4]],
  slack: [4, true, (scene) => scene.springs[4]],
  quadratic: [4, 3, (scene) => scene.springs[4]],
  cubic: [4, 30, (scene) => scene.springs[4]],
  guideX: [2, 2, guideOf, 0],
  guideY: [2, 2, guideOf, 1],
  guideZ: [2, 2, guideOf, 2],
  dryFriction: [2, 4, (scene) => scene.nodes[2]],
  drag: [2, 2, (scene) => scene.nodes[2]],
  quadraticDrag: [undefined, 0.5, (scene) => scene],
  scheme: [undefined, "tr-bdf2", (scene) => scene.solver],
  tolerance: [undefined, 0.2, (scene) => scene.solver],
  gust: [undefined, 0.8, (scene) => scene.wind],
  gustPeriod: [undefined, 0.3, (scene) => scene.wind],
  volumeStiffness: [undefined, 50, (scene) => scene],
  radius: [2, 0.01, (scene) => scene.nodes[2]],
  solid: [4, true, (scene) => scene.springs[4]],
  obstacleRestitution: [1, 0.7, (scene) => scene.obstacles[1], "restitution"],
  collisions: [undefined, false, (scene) => scene.collisions, "enabled"],
  collisionRestitution: [undefined, 0.9, (scene) => scene.collisions, "restitution"],
  collisionFriction: [undefined, 0.6, (scene) => scene.collisions, "friction"],
  collisionThickness: [undefined, 0.05, (scene) => scene.collisions, "thickness"],
};

/** Adds what a property needs, to have any effect. */
function equip(scene, property) {
  if (property === "gustPeriod") scene.wind.gust = 0.5;
  if (property === "volumeStiffness")
    Object.assign(scene, { tetrahedra: [[0, 1, 2, 3]], restVolumes: [0.1] });
  if (property === "solid" || property.startsWith("collision")) {
    scene.collisions = { restitution: 0.5, friction: 0.2 };
    for (const node of scene.nodes) node[scene.dimensions === 1 ? "width" : "radius"] = 0.04;
  }
}

function guideOf({ nodes, dimensions }) {
  nodes[2].guide = Array(dimensions).fill(0);
  return nodes[2].guide;
}

const joints = ["rigid", "guideX", "guideY", "guideZ", "dryFriction"];

const onlyIn = {
  width: [1],
  wind: [3],
  windDrag: [3],
  obstacleY: [2, 3],
  obstacleZ: [3],
  guideY: [2, 3],
  guideZ: [3],
  gust: [3],
  gustPeriod: [3],
  volumeStiffness: [3],
  radius: [2, 3],
  solid: [2],
  collisionThickness: [3],
};

// The tests of drivers, grips and membranes do the same for these.
const editedElsewhere = [
  ...["pressStroke", "pressPeriod", "pressPhase", "gripSpeed", "gripReach"],
  ...["bendingStiffness", "areaStiffness", "restArea"],
  ...["driverAmplitude", "driverFrequency", "driverPhase"],
  ...["driverStart", "driverDuration", "driverWaveform"],
];

test("the table of edits covers every property of the core", async () => {
  assert.deepEqual(
    [...Object.keys(edits), ...editedElsewhere].sort(),
    Object.keys((await parts.loadCore()).properties(1)).sort(),
  );
});

const solvers = [
  ...methods.map((method) => ({ method })),
  ...["leapfrog", "local-global"].map((method) => ({ method, precision: "single" })),
];

for (const solver of solvers) {
  test(`under ${Object.values(solver).join(" in ")}, a mid-run edit of any property equals a fresh simulation`, async () => {
    for (const [property, [target, value, ownerIn, field = property]] of Object.entries(edits)) {
      for (const dimensions of onlyIn[property] ?? [1, 2, 3]) {
        const scene = (property === "width" ? tangle : obstructedTangle)(dimensions, {
          solver: { ...solver },
          controls: [{ name: "edited", property, target }],
        });
        equip(scene, property);
        const edited = await createSimulation(scene);
        edited.step(7);
        if (joints.includes(property) && !["leapfrog", "rk4"].includes(solver.method)) {
          assert.throws(() => edited.set("edited", value), { code: "unsupported" });
          continue;
        }

        // Written from the source, not by toScene(), so that the two share no path.
        const [positions, velocities] = [edited.positions(), edited.velocities()];
        scene.nodes.forEach((node, i) => {
          node.position = [...positions.slice(i * dimensions, (i + 1) * dimensions)];
          node.velocity = [...velocities.slice(i * dimensions, (i + 1) * dimensions)];
        });
        ownerIn(scene)[field] = value;
        const fresh = await createSimulation({ ...scene, time: edited.time });

        edited.set("edited", value);
        assert.equal(edited.get("edited"), value);
        edited.step(40);
        fresh.step(40);
        assert.deepEqual(motion(edited), motion(fresh), `${property} in ${dimensions}D`);
        assertNear(edited.time, fresh.time, 1e-12);
      }
    }
  });
}

test("the method can be switched mid-run, from any to any", async () => {
  const sim = await createSimulation(obstructedTangle(3));
  for (const method of methods.flatMap((from) => methods.flatMap((to) => [from, to]))) {
    const scene = sim.toScene();
    const fresh = await createSimulation({ ...scene, solver: { ...scene.solver, method } });
    sim.set("method", method);
    for (const each of [sim, fresh]) each.step(2);
    assert.deepEqual(motion(sim), motion(fresh), method);
  }
});

for (const name of sceneNames) {
  test(`${name}, saved mid-run, carries on the same motion`, async () => {
    const sim = await createSimulation(name);
    sim.step(50);
    sim.setMass(1, 0.3 * sim.toScene().nodes[1].mass);
    const saved = JSON.parse(JSON.stringify(sim.toScene()));
    const resumed = await createSimulation(saved);
    assert.deepEqual(resumed.toScene(), saved);
    sim.step(100);
    resumed.step(100);
    assert.deepEqual(motion(resumed), motion(sim));
    assertNear(resumed.time, sim.time, 1e-12);
  });
}

test("resizing the network keeps the other controls, also after saving", async () => {
  const values = {
    mass: 2.3,
    stiffness: 700,
    gravity: 1.62,
    damping: 0.1,
    bounce: 0.5,
    diagonals: false,
  };
  const first = await createSimulation("spring-network");
  for (const [name, value] of Object.entries(values)) first.set(name, value);
  first.step(10);
  const sim = await createSimulation(first.toScene());
  sim.set("size", 7);
  assert.deepEqual(
    Object.fromEntries(Object.keys(values).map((name) => [name, sim.get(name)])),
    values,
  );
  const { nodes, springs, gravity } = sim.toScene();
  assert.deepEqual(
    [nodes.length, springs.length, springs.filter(({ enabled }) => enabled === false).length],
    [49, 156, 72],
  );
  assertNear(
    nodes.reduce((sum, { mass }) => sum + mass, 0),
    2.3,
    1e-12,
  );
  assert.deepEqual(gravity, [0, -1.62]);
});

test("reset restores the exact start, keeps control values, and cancels a drag", async () => {
  const [sim, untouched] = await Promise.all([0, 1].map(() => createSimulation("double-spring")));
  sim.step(30);
  sim.set("m1", 2);
  sim.grab("block1");
  sim.moveTo([7]);
  sim.step(3);
  sim.reset();
  assert.deepEqual([motion(sim), sim.time, sim.get("m1")], [motion(untouched), 0, 2]);
  assert.throws(() => sim.moveTo([1]), { code: "invalid-value" });
  sim.release([5]);
  untouched.set("m1", 2);
  for (const each of [sim, untouched]) each.step(100);
  assert.deepEqual(motion(sim), motion(untouched));
});

test("a held node stays put, and pulls the others to their new equilibrium", async () => {
  const sim = await createSimulation("double-spring");
  sim.set("damping", 3);
  sim.grab("block2");
  sim.moveTo([7.5]);
  sim.step(1200);
  assertNear(sim.positions().slice(1, 3), [3.5, 7.5], 1e-9);
});

test("a scene with no controls gets its own, and a default rest length is relaxed", async () => {
  const scene = oscillator({ mass: 3, stiffness: 5 });
  scene.nodes[0].width = 0.25;
  scene.springs[0].restLength = undefined;
  const sim = await createSimulation(scene);
  assert.deepEqual(["m", "k", "airDrag", "method"].map(sim.get), [3, 5, 0, "leapfrog"]);
  assert.equal(sim.toScene().springs[0].restLength, 1.25);
});

test("setEach gives each index its own value, or none of them", async () => {
  const { lab } = await startExperiment(tangle(2));
  const masses = () => [1, 2, 3].map((node) => lab.get("mass", node));
  lab.setEach("mass", [3, 1, 2], [30, 10, 20]);
  assert.deepEqual(masses(), [10, 20, 30]);
  for (const values of [
    [1, 2, -3],
    [1, 2],
    [1, 2, 1e-25],
  ])
    assert.throws(() => lab.setEach("mass", [1, 2, 3], values));
  assert.deepEqual(masses(), [10, 20, 30]);
});
