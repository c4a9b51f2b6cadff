import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import {
  createSimulation,
  methods,
  motion,
  obstructedTangle,
  readJson,
  sceneNames,
  sheet,
  tangle,
} from "./support.mjs";

const waveforms = ["table", "sine", "triangle", "pulse", "square", "step"];
const schemes = ["backward-euler", "midpoint", "tr-bdf2"];

/** The scene as calls for tests/core/replay.c. */
function replayCalls(scene, steps) {
  const { dimensions, nodes, springs, gravity, airDrag, walls, solver } = scene;
  const { faces = [], obstacles = [], grips = [], membranes = [], wind, disorder } = scene;
  const { tetrahedra = [], restVolumes, collisions } = scene;
  const list = (indices) => indices.map((index) => ["list", index]);
  const padded = (vector) => [...vector, 0, 0].slice(0, 3);
  const indexOf = (node) =>
    typeof node === "number" ? node : nodes.findIndex(({ id }) => id === node);
  const springBetween = (...ends) =>
    springs.findIndex(({ from, to }) => ends.includes(from) && ends.includes(to));
  const byAxis = (name, vector) => vector.map((value, axis) => [name, axis, value]);
  const set = (index, values) =>
    Object.entries(values).map(([name, value]) => [name, index, Number(value)]);
  return [
    ["create", dimensions, nodes.length, springs.length],
    ...nodes.flatMap(({ position, velocity, mass, width = 0, radius = 0, pinned = false }, i) => [
      ["place", i, ...padded(position), ...padded(velocity)],
      ...set(i, { mass, width, radius, pinned }),
    ]),
    ...springs.flatMap(
      ({ from, to, stiffness = 0, restLength, damping = 0, enabled = true }, i) => [
        ["connect", i, indexOf(from), indexOf(to)],
        ...set(i, { stiffness, restLength, damping, enabled }),
      ],
    ),
    ...nodes.flatMap(({ guide = [], dryFriction = 0, drag = 0 }, i) => [
      ...guide.map((value, axis) => [`guide${"XYZ"[axis]}`, i, value]),
      ...set(i, { dryFriction, drag }),
    ]),
    ...springs.flatMap(
      ({ rigid = false, slack = false, quadratic = 0, cubic = 0, solid = false }, i) =>
        set(i, { rigid, slack, quadratic, cubic, solid }),
    ),
    ...springs.map(({ breakStrain = 0 }, i) => ["breakStrain", i, breakStrain]),
    ["disorder", 0, disorder?.amount ?? 0],
    ["seed", disorder?.seed ?? 0],
    ...list(faces.flat()),
    ["faces"],
    ...tetrahedra.map((corners, i) => ["tetrahedron", ...corners, restVolumes[i]]),
    ...(tetrahedra.length > 0 ? [["tetrahedra"]] : []),
    ...(collisions
      ? set(0, {
          collisions: collisions.enabled ?? true,
          collisionRestitution: collisions.restitution,
          collisionFriction: collisions.friction,
          collisionThickness: collisions.thickness ?? 0,
        })
      : []),
    ...grips.flatMap(({ nodes: group, travel, direction, speed, reach = 1e30 }, i) => [
      ...list([...nodes.keys()].filter((node) => nodes[node].group === group)),
      ["grip", travel, ...direction],
      ...set(i, { gripSpeed: speed, gripReach: reach }),
    ]),
    ...membranes.flatMap(({ nodes: loop, id: _, ...numbers }, i) => [
      ...list(
        loop.flatMap((node, at) => [node, springBetween(node, loop[(at + 1) % loop.length])]),
      ),
      ["membrane"],
      ...set(i, numbers),
    ]),
    ...obstacles.flatMap(
      (
        { shape, position, normal = [], radius = 1, friction, restitution = 0, enabled, press },
        i,
      ) => [
        ["obstacle", Number(shape === "plane"), ...normal],
        ...position.map((value, axis) => [`obstacle${"XYZ"[axis]}`, i, value]),
        ...set(i, { obstacleRadius: radius, obstacleFriction: friction, obstacleEnabled: enabled }),
        ["obstacleRestitution", i, restitution],
        ...(press ? set(i, { pressStroke: press.stroke, pressPeriod: press.period }) : []),
      ],
    ),
    ...(wind ? [...byAxis("wind", wind.velocity), ["windDrag", 0, wind.drag]] : []),
    ...set(0, { gust: wind?.gust ?? 0, gustPeriod: wind?.gustPeriod ?? 1 }),
    ...(scene.drivers ?? []).flatMap((driver, i) => [
      [
        "driver",
        indexOf(driver.node ?? -1),
        ["force", "anchor", "ground"].indexOf(driver.kind),
        ...padded(driver.direction ?? [1]),
        ...padded([...(driver.centre ?? []), 0]),
      ],
      ...(driver.times ?? []).map((time, sample) => ["sample", time, driver.values[sample]]),
      ...(driver.times ? [["table"]] : []),
      ...set(i, {
        driverAmplitude: driver.amplitude,
        driverWaveform: waveforms.indexOf(driver.waveform ?? "sine"),
        driverFrequency: driver.angularFrequency ?? 1,
        driverPhase: driver.phase ?? 0,
        driverStart: driver.start ?? 0,
        driverDuration: driver.duration ?? 1,
      }),
    ]),
    ["quadraticDrag", 0, scene.quadraticDrag ?? 0],
    ...byAxis("gravity", gravity),
    ...(walls
      ? [
          ...byAxis("wallMin", walls.min),
          ...byAxis("wallMax", walls.max),
          ...set(0, {
            wallRule: walls.rule === "mirror" ? 2 : 1,
            restitution: walls.restitution,
            friction: walls.friction,
          }),
        ]
      : []),
    ...set(0, {
      airDrag,
      method: methods.indexOf(solver.method),
      precision: solver.precision === "single",
      scheme: schemes.indexOf(solver.scheme ?? "backward-euler"),
      tolerance: solver.tolerance ?? 0,
      volumeStiffness: scene.volumeStiffness ?? 0,
      iterations: solver.iterations,
      timeStep: solver.timeStep,
      substeps: solver.substeps === "auto" ? 0 : solver.substeps,
    }),
    ["begin"],
    ["step", steps],
  ];
}

const tangles = [1, 2, 3].flatMap((dimensions) =>
  methods.flatMap((method) => [
    [`${method} in ${dimensions}D`, tangle(dimensions, { solver: { method } })],
    [
      `${method} among obstacles in ${dimensions}D`,
      obstructedTangle(dimensions, { solver: { method } }),
    ],
    [
      `${method} in single precision in ${dimensions}D`,
      obstructedTangle(dimensions, { solver: { method, precision: "single" } }),
    ],
  ]),
);

for (const scheme of schemes.slice(1))
  tangles.push([
    `${scheme} among obstacles`,
    obstructedTangle(3, { solver: { method: "l-bfgs", scheme, substeps: 2 } }),
  ]);

// Large enough for runs of springs; with nothing else acting, leapfrog takes its quickest path.
const sheets = ["leapfrog", "l-bfgs"].flatMap((method) =>
  ["double", "single"].map((precision) => [
    `a sheet under ${method} in ${precision} precision`,
    sheet(
      { size: 19, pin: ["top.corners"] },
      { solver: { method, precision, substeps: method === "leapfrog" ? 9 : 1 } },
    ),
  ]),
);

for (const precision of ["double", "single"]) {
  const rest = {
    airDrag: 0.001,
    wind: { velocity: [1, 2, 3] },
    obstacles: [{ shape: "sphere", position: [0.5, -0.31, 0.5], radius: 0.3, friction: 0.4 }],
    solver: { precision, substeps: 7, timeStep: 0.005 },
  };
  sheets.push([
    `a large, heavily damped sheet in ${precision} precision`,
    sheet({ size: 17, damping: 1, pin: ["top.corners"] }, rest),
  ]);
}

const [fracture, membrane] = ["fracture", "membrane"].map((name) =>
  readJson(`web/scenes/${name}.json`),
);
const breaking = ["leapfrog", "newton", "l-bfgs"].flatMap((method) => {
  const rest = { solver: { method }, disorder: { amount: 0.5, seed: 2 ** 31 - 1 } };
  const bodies = [{ ...fracture.bodies[0], size: 9, breakStrain: 0.01 }];
  const wind = { velocity: [0, -3, 4] };
  return [
    [`a crack under ${method}`, { ...fracture, ...rest, bodies }],
    [
      `tearing under ${method}`,
      sheet({ pin: ["top"], stiffness: 5, breakStrain: 0.2 }, { ...rest, wind }),
    ],
  ];
});
const cells = ["newton", "local-global"].map((method) => [
  `a cell under ${method}`,
  { ...membrane, solver: { method } },
]);
const builtIn = sceneNames.map((name) => [name, name]);

for (const [name, scene] of [...builtIn, ...tangles, ...sheets, ...breaking, ...cells]) {
  test(`${name} gives the same bits natively and in wasm`, async () => {
    const sim = await createSimulation(scene);
    const steps = sim.positions().length > 100 ? 40 : 400;
    const input = replayCalls(sim.toScene(), steps)
      .map((call) => call.join(" "))
      .join("\n");
    const bytes = execFileSync(
      new URL("../../build/native/tests/core/replay", import.meta.url).pathname,
      { input },
    );
    sim.step(steps);
    assert.equal(
      sim.energy().fracture > 0,
      breaking.some(([each]) => each === name),
    );
    assert.deepEqual(
      new Float64Array(new Uint8Array(bytes).buffer),
      new Float64Array([...sim.positions(), ...sim.velocities()]),
    );
  });
}

test("the state does not depend on how steps are grouped, or on being looked at", async () => {
  const [atOnce, singly] = await Promise.all([0, 1].map(() => createSimulation("spring-network")));
  atOnce.step(300);
  for (let step = 0; step < 300; step++) {
    singly.step();
    singly.energy();
  }
  assert.deepEqual(motion(singly), motion(atOnce));
  assert.equal(singly.time, 5);
});
