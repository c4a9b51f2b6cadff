// The editor's model on the shipped wasm, with no page around it.
import assert from "node:assert/strict";
import { importSource } from "../../ci/bundler/bundle.mjs";

const modules = [
  "additions",
  "arrange",
  "blank",
  "build",
  "drivers",
  "duplicate",
  "history",
  "move",
  "names",
  "part-sections",
  "pieces",
  "plan",
  "remove",
  "rows",
  "session",
  "sliders",
  "space",
  "spring-kinds",
  "strings",
  "world-sections",
];

export const edit = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "scene/bodies.ts",
  "scene/experiment.ts",
  "scene/opening.ts",
  "features/edit/text.ts",
  ...modules.map((name) => `features/edit/model/${name}.ts`),
);
// Apart, as it too exports a `chain`.
const { finish } = await importSource("build/wasm/engine", "scene/work.ts");
export const core = await edit.loadCore();

/** A session, and the experiment that it keeps running. */
export function startEditing(t, scene) {
  const desk = { experiment: new edit.Experiment(core, scene) };
  const open = (design) => {
    const { experiment: next, problems } = finish(edit.opening(core, design));
    assert.deepEqual(problems, []);
    desk.experiment.dispose();
    desk.experiment = next;
  };
  t.after(() => desk.experiment.dispose());
  const session = new edit.Session(
    core,
    desk.experiment.toScene("start"),
    { scene, values: new Map() },
    open,
  );
  const sections = (selection) =>
    selection
      ? edit.partSections(core, session.plan, selection, false)
      : edit.worldSections(core, session.plan, edit.regionOf(session.plan));
  return Object.assign(desk, {
    session,
    sections,
    apply(made) {
      const step = made.plan ? made : { plan: made, selection: {} };
      session.edit(() => "Test", step, desk.experiment.start);
      return session.selection;
    },
    /** The first box with this name, in the inspector of a selection or of the world. */
    box(selection, name) {
      const rows = sections(selection).flatMap((section) => section.rows);
      const row = rows.find(({ cells }) => cells.some((cell) => cell.name === name));
      return { row, cell: row.cells.find((cell) => cell.name === name) };
    },
    type(selection, name, text) {
      const { row, cell } = desk.box(selection, name);
      desk.apply(cell.write(edit.readCell(row, cell, text)));
    },
    makeSlider(selection, name) {
      const { row, cell } = desk.box(selection, name);
      const { plan, index } = edit.addSlider(session.plan, cell.slider, cell.value, row.domain);
      desk.apply(plan);
      return plan.controls[index].name;
    },
  });
}

export const joinedStrings = {
  version: 1,
  dimensions: 2,
  bodies: [
    {
      shape: "string",
      id: "left",
      size: 5,
      from: [0, 0],
      to: [2, 0],
      mass: 1,
      tension: 3,
      ends: ["fixed", "free"],
    },
    {
      shape: "string",
      id: "right",
      size: 4,
      from: [2, 0],
      to: [3, 0],
      mass: 2,
      tension: 3,
      ends: ["left.end", "absorbing"],
    },
  ],
  drivers: [
    {
      id: "hand",
      kind: "anchor",
      node: "left.start",
      amplitude: 0.1,
      waveform: "pulse",
      duration: 1,
    },
    { id: "push", kind: "force", node: "right.start", amplitude: 0.1, angularFrequency: 2 },
  ],
  controls: [
    { name: "T", property: "tension", target: "right" },
    { name: "far", property: "endKind", target: "right" },
  ],
};

/** A pendulum on a cart, which a spring and a damper hold and a rope hangs from. */
export const allOfMechanics = {
  version: 1,
  dimensions: 2,
  gravity: [0, -9.81],
  quadraticDrag: 0.1,
  nodes: [
    { id: "wall", position: [0, 0], pinned: true },
    { id: "cart", position: [2, 0], guide: [1, 0], dryFriction: 0.5 },
    { id: "bob", position: [2.6, -0.8] },
    { position: [1, -1] },
  ],
  springs: [
    { id: "coil", from: "wall", to: "cart", stiffness: 20, quadratic: 1, cubic: 2 },
    { from: "wall", to: "cart", stiffness: 0, damping: 1 },
    { id: "arm", from: "cart", to: "bob", rigid: true, stiffness: 10 },
    { from: "cart", to: 3, stiffness: 100, slack: true },
  ],
  drivers: [
    { kind: "ground", amplitude: 1, waveform: "table", times: [0, 1, 2], values: [0, 1, 0] },
    { id: "push", kind: "force", node: "cart", amplitude: 1, waveform: "step", start: 1 },
  ],
  controls: [{ name: "L", property: "restLength", target: "arm" }],
  view: {
    shapes: { car: ["cart"] },
    angles: ["arm"],
    trails: ["bob"],
    shelf: { node: "bob", masses: [{ mass: 2 }, { mass: 3, mystery: true, label: "X" }] },
    measure: { chart: { quantities: ["bob.x", "3.y", "arm.angle"] }, sweep: { driver: "push" } },
  },
};
