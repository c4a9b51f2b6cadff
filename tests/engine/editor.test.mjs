// What each edit makes of a scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { allOfMechanics, core, edit, joinedStrings, startEditing } from "./editing.mjs";
import { assertNear, createSimulation, oscillator, readJson, sheet } from "./support.mjs";

const stock = { mass: 2, width: 0, stiffness: 50, damping: 0 };
const empty = (dimensions) => ({ version: 1, dimensions, controls: [] });
const draw = (desk, piece, made = stock) =>
  desk.apply(edit.addPiece(core, desk.session.plan, piece, made));
const counts = ({ session: { plan } }) => [plan.nodes.length, plan.springs.length];
const elastic = (desk) => desk.experiment.lab.energy().elastic;

test("a drawn and pinned spring swings at √(k/m)", async (t) => {
  const desk = startEditing(t, empty(1));
  // From right to left, which a 1D spring must not be.
  draw(desk, edit.chain([3], [1], 1));
  desk.apply(edit.setPinned(desk.session.plan, [1], true));
  desk.type({ nodes: [0] }, "Velocity x", "0,5 m/s");
  const sim = await createSimulation(desk.session.design.scene);
  sim.step(60);
  assertNear(sim.positions()[0], 3 + (0.5 / 5) * Math.sin(5), 1e-4);
  assert.equal(desk.session.plan.springs[0].restLength, 2);
  sim.dispose();
});

test("chains, grids and rings have their counts, start relaxed, and share what is there", (t) => {
  const desk = startEditing(t, empty(2));
  draw(desk, edit.grid([0, 0], [3, 2], 4, 3, true));
  assert.deepEqual(counts(desk), [12, 17 + 12]);
  draw(desk, edit.grid([3, 2], [0, 0], 4, 3, false));
  assert.deepEqual(counts(desk), [12, 29], "nothing is doubled");
  draw(desk, edit.chain([3, 2], [6, 2.1], 7));
  assert.deepEqual(counts(desk), [19, 36]);
  const { nodes } = draw(desk, edit.ring([10, 0], [11.5, 0], 12, "spokes"));
  assert.deepEqual(counts(desk), [32, 60]);
  const radii = nodes
    .map((node) => desk.session.plan.nodes[node].position)
    .map(([x, y]) => Math.hypot(x - 10, y));
  assertNear(radii, [...Array(12).fill(1.5), 0], 1e-12);
  assertNear(elastic(desk), 0, 1e-20);
});

test("a ring of fluid is a cell that stays relaxed when reshaped or copied, and goes when opened", (t) => {
  const desk = startEditing(t, empty(2));
  const cell = draw(desk, edit.ring([0, 0], [1, 0], 4, "fluid"), { ...stock, breakStrain: 0.1 });
  assert.equal(desk.session.plan.springs[0].breakStrain, undefined);
  desk.apply(edit.move(desk.session.plan, { nodes: [0] }, [1, 0], false));
  desk.apply(edit.duplicate(core, desk.session.plan, cell, [5, 0]));
  const cells = () =>
    desk.experiment.toScene().membranes.map(({ nodes, restArea }) => [nodes, restArea]);
  assert.deepEqual(cells(), [
    [[0, 1, 2, 3], 3],
    [[4, 5, 6, 7], 3],
  ]);
  desk.apply(edit.remove(core, desk.session.plan, { springs: [1] }));
  assert.deepEqual(cells(), [[[4, 5, 6, 7], 3]]);
});

test("a move keeps relaxed springs relaxed unless asked, and keeps a stretch that was meant", (t) => {
  const desk = startEditing(t, empty(2));
  draw(desk, edit.chain([0, 0], [1, 0], 1));
  const move = (stretches) =>
    desk.apply(edit.move(desk.session.plan, { nodes: [1] }, [1, 0], stretches));
  move(false);
  assert.equal(elastic(desk), 0);
  move(true);
  assert.equal(elastic(desk), 25);
  move(false);
  assert.equal(elastic(desk), 100);
});

test("walls stop a move, and a copy that is dropped on its neighbour joins it", (t) => {
  const desk = startEditing(t, { ...empty(2), walls: { min: [0, 0], max: [4, 4] } });
  const square = draw(desk, edit.grid([0, 0], [1, 1], 2, 2, true));
  const copy = desk.apply(edit.duplicate(core, desk.session.plan, square, [0.25, -0.25]));
  assert.deepEqual(
    desk.session.plan.nodes[4].position,
    [0.25, 0.25],
    "it goes up, as the floor is in the way",
  );
  const moved = edit.move(desk.session.plan, copy, [0.75, -9], false);
  desk.apply(edit.weld(core, { plan: moved, selection: copy }));
  assert.deepEqual(counts(desk), [6, 11]);
  assertNear(elastic(desk), 0, 1e-20);
});

test("deleting a mass takes what depended on it, and the rest keep their targets", (t) => {
  const desk = startEditing(t, "double-spring");
  desk.apply(edit.remove(core, desk.session.plan, { nodes: [1] }));
  const { controls, springs, view } = desk.experiment.toScene();
  assert.deepEqual(
    controls.map(({ name }) => name),
    ["m2", "damping", "thirdSpring", "w2", "k3", "R3"],
  );
  assert.deepEqual(
    springs.map(({ id }) => id),
    ["spring3"],
  );
  assert.deepEqual([view.trace, view.equations], [undefined, undefined], "both spoke of the block");

  const chain = startEditing(t, empty(1));
  draw(chain, edit.chain([0], [3], 3));
  const name = chain.makeSlider({ nodes: [3] }, "Mass");
  chain.apply(edit.remove(core, chain.session.plan, { nodes: [0] }));
  chain.experiment.set(name, 7);
  assert.deepEqual(
    chain.experiment.toScene().nodes.map(({ mass }) => mass),
    [2, 2, 7],
  );
});

test("a body stays a short recipe through edits that a recipe can hold, and can still be resized", (t) => {
  const desk = startEditing(t, sheet({ pin: ["top.corners"] }, { controls: [] }));
  const cloth = { bodies: [0] };
  desk.type(cloth, "Total mass", "3");
  desk.type(cloth, "Stiffness", "70");
  desk.type(cloth, "Break strain", "0.4");
  desk.type(cloth, "Pin the top", "true");
  desk.apply(edit.move(desk.session.plan, cloth, [0.1, 0.7, 0], false));
  desk.apply(edit.duplicate(core, desk.session.plan, cloth, [0, 1, 0]));
  desk.type(cloth, "Size", "4");
  const size = desk.makeSlider(cloth, "Size");
  assert.deepEqual(desk.session.design.scene.nodes, []);

  desk.experiment.set(size, 5);
  const { nodes, springs } = desk.experiment.toScene();
  const own = nodes.slice(0, 25);
  assert.equal(nodes.length, 25 + 49);
  assertNear(
    own.reduce((sum, { mass }) => sum + mass, 0),
    3,
    1e-12,
  );
  assert.equal(own.filter(({ pinned }) => pinned).length, 5);
  assertNear(own[0].position, [0.1, 0.7, 0], 1e-12);
  const valuesOf = (name) => [
    ...new Set(
      springs
        .filter(({ group }) => group === name)
        .map(({ stiffness, breakStrain }) => `${stiffness} ${breakStrain}`),
    ),
  ];
  assert.deepEqual(
    [valuesOf("cloth.stretch"), valuesOf("cloth.shear")],
    [["70 0.4"], ["100 undefined"]],
  );

  desk.apply(edit.setPinned(desk.session.plan, [10], true));
  assert.equal(desk.experiment.toScene().nodes[10].pinned, true, "one pin needs every node listed");
});

test("masses drawn beside a body outlast its size slider, which goes once something is tied to it", (t) => {
  const desk = startEditing(t, "spring-network");
  assert.deepEqual(draw(desk, edit.chain([0.5, 2], [1, 2], 1)), { nodes: [0, 1], springs: [0] });
  desk.experiment.set("size", 3);
  const { nodes, springs } = desk.experiment.toScene();
  assert.deepEqual([nodes.length, springs[0].from, springs[0].to], [11, 0, 1]);

  draw(desk, edit.chain([1, 2], desk.session.plan.nodes[2].position, 1));
  const names = desk.session.plan.controls.map(({ name }) => name);
  assert.ok(!names.includes("size") && names.includes("stiffness"), String(names));
});

test("every property that the engine has can become a slider from the inspector", (t) => {
  const found = new Set();
  const driven = oscillator({
    drivers: [{ kind: "force", node: "bob", amplitude: 1, angularFrequency: 1 }],
    walls: { min: [-5], max: [5] },
  });
  const cloth = readJson("web/scenes/cloth.json");
  cloth.bodies[0].size = 3;
  const railed = { ...sheet(), nodes: [{ position: [0, 1, 0], guide: [1, 0, 1] }] };
  const ofMechanics = [allOfMechanics, joinedStrings, railed];
  const solid = readJson("web/scenes/soft-solid.json");
  solid.bodies[0].size = 2;
  const ofContact = ["sandbox", solid];
  for (const scene of [driven, cloth, "membrane", "fracture", ...ofMechanics, ...ofContact]) {
    const desk = startEditing(t, scene);
    const selections = [
      undefined,
      ...edit.selectables(desk.session.plan).map(({ selection }) => selection),
    ];
    for (const { cells, domain } of selections.flatMap(desk.sections).flatMap(({ rows }) => rows)) {
      for (const { slider, value } of cells) {
        if (!slider || found.has(slider.property)) continue;
        const { plan, index } = edit.addSlider(desk.session.plan, slider, value, domain);
        desk.apply(edit.renameSlider(plan, index, "mine"));
        const read = desk.experiment.control("mine").read();
        // The Kind of a rod or a rope becomes a switch.
        const shown = /rigid|slack/.test(slider.property) || value;
        assert.equal(read, shown ?? read, slider.property);
        found.add(slider.property);
        desk.session.undo();
      }
    }
  }
  assert.deepEqual(
    Object.keys(core.properties(3)).filter((name) => !found.has(name)),
    [],
  );
});

test("sliders of a node's start set the amplitude and phase, and keep it inside the walls", async (t) => {
  const desk = startEditing(t, oscillator({ walls: { min: [-5], max: [5] }, controls: [] }));
  const [x, v] = ["Position x", "Velocity x"].map((name) => desk.makeSlider({ nodes: [1] }, name));
  const sim = await createSimulation(desk.session.design.scene);
  sim.step(10);
  sim.set(x, 1.3);
  sim.set(v, -0.4);
  assert.throws(() => sim.set(x, 6), { code: "invalid-value" });
  sim.step(120);
  assertNear(sim.positions()[1], 1 + 0.3 * Math.cos(2) - 0.4 * Math.sin(2), 1e-4);
  assert.deepEqual([sim.get(x), sim.get(v), sim.energy().edits], [1.3, -0.4, 0]);
  sim.dispose();
});

test("a renamed slider keeps its place in a preset, and a name in use is refused", (t) => {
  const scene = readJson("web/scenes/cloth.json");
  scene.bodies[0].size = 3;
  const desk = startEditing(t, scene);
  const index = desk.session.plan.controls.findIndex(({ name }) => name === "sphere");
  for (const name of ["wind", "method"])
    assert.throws(() => edit.renameSlider(desk.session.plan, index, name), /already named/);
  assert.throws(
    () => desk.apply(edit.renameSlider(desk.session.plan, index, "2 balls")),
    /a letter followed/,
  );
  desk.apply(edit.renameSlider(desk.session.plan, index, "ball"));
  desk.experiment.set("setup", "draped");
  assert.equal(desk.experiment.control("ball").read(), true);
});

test("a box reads what people type, and says why it cannot", (t) => {
  const desk = startEditing(t, oscillator());
  const [bob, coil] = [{ nodes: [1] }, { springs: [0] }];
  desk.type(bob, "Mass", " 2,5 kg ");
  desk.type(coil, "Break strain", ".3");
  assert.deepEqual(
    [desk.session.plan.nodes[1].mass, desk.session.plan.springs[0].breakStrain],
    [2.5, 0.3],
  );
  desk.type(coil, "Break strain", "Never");
  assert.ok(!("breakStrain" in desk.session.plan.springs[0]));
  assert.throws(() => desk.type(bob, "Mass", "-1"), /Mass must be a positive number/);
  assert.throws(() => desk.type(bob, "Mass", "never"), /Mass must be a positive number/);
  assert.throws(() => desk.type(bob, "Mass", "1,000"), /ambiguous/);
  assert.throws(() => desk.type(bob, "Mass", ""), /Mass must be a number/);
});

test("every parameter, pin and group of every body has its words", () => {
  for (const { parameters, parts, groups } of Object.values(edit.bodyKinds)) {
    for (const name of Object.keys(parameters)) assert.ok(name in edit.labels, name);
    for (const name of parts) assert.ok(name in edit.pinLabels, name);
    for (const name of groups) assert.ok(name in edit.groupHeadings, name);
  }
});

test("a refused edit is explained by the inspector's labels, with no path", (t) => {
  const desk = startEditing(t, oscillator({ walls: { min: [-5], max: [5] } }));
  const refusal = (selection, name, typed) => {
    try {
      desk.type(selection, name, typed);
    } catch (error) {
      return edit.explainRefusal(error, desk.session.plan, name);
    }
  };
  assert.equal(refusal(undefined, "Time step", "0"), "Time step must be more than 0.");
  assert.match(refusal(undefined, "Upper walls x", "-6"), /^The upper walls must be beyond[^[]*$/);
  assert.match(refusal({ nodes: [1] }, "Position x", "9"), /between the walls. Check Mass “bob”/);
});

test("a changed start stays apart from the drawing for as long as the drawing is legal", (t) => {
  const nodes = [
    { position: [0], pinned: true },
    { id: "bob", position: [4] },
  ];
  const springs = [{ from: 0, to: 1, stiffness: 4, restLength: 1 }];
  const drivers = [{ kind: "force", node: 1, amplitude: 0, angularFrequency: 1 }];
  const walls = { min: [-5], max: [5] };
  const desk = startEditing(t, { version: 1, dimensions: 1, nodes, springs, drivers, walls });
  const { lab, start } = desk.experiment;
  lab.advance(60);
  start.keepPresent();
  desk.experiment.pin(0, false);
  const plan = desk.experiment.toScene("start");
  desk.session.record(() => "Test", "start", plan, desk.experiment.design);

  desk.type({ springs: [0] }, "Stiffness", "7");
  desk.type({ drivers: [0] }, "Phase", "2");
  const [drawn, running] = [desk.session.design.scene, desk.experiment.toScene("start")];
  assert.deepEqual([drawn.nodes[0].pinned, drawn.nodes[1].position, drawn.time], [true, [4], 0]);
  assert.deepEqual([running.nodes, running.time], [plan.nodes, plan.time]);
  assert.deepEqual([running.springs[0].stiffness, running.drivers[0].phase], [7, 2]);

  desk.type(undefined, "Upper walls x", "3");
  assert.equal(desk.experiment.start.changed, false);
  assert.deepEqual(desk.experiment.toScene("start").nodes, plan.nodes);
});
