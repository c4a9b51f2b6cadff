// Seeded random sequences of every kind of edit, on every built-in scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { allOfMechanics, core, edit, joinedStrings, startEditing } from "./editing.mjs";
import { assertNear, readJson, sceneNames } from "./support.mjs";

/** `dice` are numbers in [0, 1), and each edit takes what it needs of them. */
function editsOf(desk, dice) {
  const { plan } = desk.session;
  const region = edit.regionOf(plan);
  const step = edit.gridStepOf(region);
  const roll = () => dice.push(dice.shift()) && dice.at(-1);
  const among = (items) => items[Math.floor(roll() * items.length)];
  const place = () =>
    roll() < 0.4 && plan.nodes.length > 0
      ? among(plan.nodes).position
      : edit.snapped(
          edit.sidesOf(region).map((side, axis) => region.min[axis] + roll() * side),
          step,
        );
  const shift = () => region.min.map(() => Math.round(6 * roll() - 3) * step);
  const some = () => {
    const named = among(edit.selectables(plan))?.selection ?? {};
    const list = among(["bodies", "drivers"]);
    if (roll() < 0.3 && plan[list]?.length) return { [list]: [among([...plan[list].keys()])] };
    return roll() < 0.3 && plan.nodes.length > 0
      ? { nodes: [among([...plan.nodes.keys()])] }
      : named;
  };
  const box = () => {
    const row = among(desk.sections(roll() < 0.7 ? some() : undefined).flatMap(({ rows }) => rows));
    return { row, cell: row && among(row.cells) };
  };
  const draw = (piece) =>
    edit.addPiece(core, plan, piece, {
      ...edit.partDefaultsOf(plan),
      kind: roll() < 0.5 ? "spring" : among(edit.springKinds),
    });
  const stringEnds = (plan.bodies ?? []).flatMap(({ shape, from, to }) =>
    shape === "string" ? [from, to] : [],
  );
  const string = () =>
    edit.addString(core, plan, (roll() < 0.7 && among(stringEnds)) || place(), place());
  const control = () => among([...plan.controls.keys()]);
  const additions = {
    1: [() => draw({ points: [place()], links: [] }), () => draw(edit.chain(place(), place(), 3))],
    2: [
      () => draw(edit.chain(place(), place(), 1)),
      () => draw(edit.grid(place(), place(), 3, 2, true)),
      () => draw(edit.ring(place(), place(), 5, among(edit.ringFillings))),
      () => edit.add(core, plan, among(["sphere", "plane"]), region),
      string,
    ],
    3: [() => edit.add(core, plan, among(["cloth", "rod", "solid", "sphere", "plane"]), region)],
  };
  return {
    add: () => among(additions[plan.dimensions])(),
    remove: () => edit.remove(core, plan, some()),
    duplicate: () => edit.duplicate(core, plan, some(), shift()),
    move() {
      const selection = some();
      return edit.weld(core, {
        plan: edit.move(plan, selection, shift(), roll() < 0.5),
        selection,
      });
    },
    pin: () => edit.setPinned(plan, edit.nodesOf(plan, some()), roll() < 0.5),
    drive: () => plan.nodes.length > 0 && edit.addDriver(plan, among([...plan.nodes.keys()]), step),
    type() {
      const { row, cell } = box();
      if (!cell) return undefined;
      const { kind, choices } = row.domain;
      const number = typeof cell.value === "number" ? cell.value : 1;
      const typed = {
        switch: () => !cell.value,
        choice: () => among(choices),
        whole: () => number + 1,
        real: () => number * 0.9 + 0.01,
        text: () => (row.domain.isTable ? "0 0\n0.5 0.01\n2 0" : among(["n1", "n2", "0.5; 2", ""])),
      }[kind]();
      return cell.write(edit.readCell(row, cell, String(typed)));
    },
    /** The choices and ticks are few among the boxes, and change the most. */
    choose() {
      const rows = desk.sections(roll() < 0.85 ? some() : undefined).flatMap(({ rows }) => rows);
      const row = among(rows.filter(({ domain }) => /choice|switch/.test(domain.kind)));
      const [cell] = row?.cells ?? [];
      return cell?.write(row.domain.kind === "switch" ? !cell.value : among(row.domain.choices));
    },
    slider() {
      const { row, cell } = box();
      return cell?.slider && edit.addSlider(plan, cell.slider, cell.value, row.domain).plan;
    },
    rename: () =>
      plan.controls.length > 0 &&
      edit.renameSlider(
        plan,
        control(),
        edit.freeName(
          "renamed",
          plan.controls.map(({ name }) => name),
        ),
      ),
    unslider: () => plan.controls.length > 0 && edit.removeSlider(core, plan, control()),
    title: () => edit.sceneRows(core, plan)[0].cells[0].write(`Title ${roll()}`),
  };
}

const kinds = [
  "add",
  "add",
  "remove",
  "duplicate",
  "move",
  "pin",
  "drive",
  "type",
  "type",
  "choose",
  "choose",
  "slider",
  "rename",
  "unslider",
  "title",
];
const die = fc.noBias(fc.integer({ min: 0, max: 999 })).map((value) => value / 1000);
const sequences = fc.array(
  fc.tuple(fc.constantFrom(...kinds), fc.array(die, { minLength: 17, maxLength: 17 })),
  { minLength: 14, maxLength: 14 },
);

/** What the editor may rightly refuse. Any other failure is a fault. */
const fairRefusal = new RegExp(
  [
    "driven mass|drives this end|moves this end|another (anchor|grip)|between walls",
    "must be a (positive |whole )?number|already named|two different points",
    "need the method leapfrog or rk4|rigid spring cannot have its restLength",
    "the walls do not allow this length",
  ].join("|"),
);

/** The same scene with small bodies, which are quicker and no different to edit. */
function small(name) {
  const scene = readJson(`web/scenes/${name}.json`);
  const isTiedByIndex = scene.springs?.some(({ to }) => to >= scene.nodes.length);
  return !isTiedByIndex && scene.bodies?.some(({ size }) => size > 6)
    ? { ...scene, bodies: scene.bodies.map((body) => ({ ...body, size: 5 })) }
    : name;
}

const starts = [
  ...sceneNames.map((name) => [name, small(name)]),
  ["a new 1D scene", edit.blankScene(1)],
  ["a new 3D scene", edit.blankScene(3)],
  ["joined strings", joinedStrings, 12],
  ["a scene with all of mechanics", allOfMechanics, 12],
];

for (const [index, [name, scene, numRuns = 2]] of starts.entries()) {
  test(`random edits of ${name}, all undone, give back the first scene, and redone the last`, (t) => {
    let made = 0;
    const property = fc.property(sequences, (sequence) => {
      const desk = startEditing(t, scene);
      const { session } = desk;
      // As text, which is quick to compare.
      const running = () => JSON.stringify(desk.experiment.toScene("start"));
      const scenes = [running()];
      for (const [kind, dice] of sequence) {
        const before = JSON.stringify(session.plan);
        const old = session.plan;
        try {
          const result = editsOf(desk, [...dice])[kind]();
          if (!result) continue;
          desk.apply(result);
        } catch (error) {
          assert.match(error.message, fairRefusal, `${kind}: ${error.message}`);
          assert.equal(running(), scenes.at(-1), "a refused edit changes nothing");
          continue;
        }
        assert.equal(JSON.stringify(old), before, `${kind} leaves the earlier plan alone`);
        const now = desk.experiment.toScene("start");
        // The pointer finds nodes in the lab, and edits them in the plan.
        assert.equal(String(edit.endsOf(now)), String(edit.endsOf(session.plan)));
        if (!now.drivers?.length)
          assertNear(
            now.nodes.flatMap(({ position }) => position),
            session.plan.nodes.flatMap(({ position }) => position),
            1e-9,
          );
        scenes.push(JSON.stringify(now));
        made++;
      }
      for (const expected of scenes.toReversed().slice(1)) {
        session.undo();
        assert.equal(running(), expected);
      }
      assert.equal(session.toUndo, undefined);
      assert.equal(session.design.scene, scene);
      while (session.toRedo) session.redo();
      assert.equal(running(), scenes.at(-1));
    });
    fc.assert(property, { seed: 20261225 + index, numRuns, endOnFailure: true });
    assert.ok(made >= 7 * numRuns, `only ${made} edits were made`);
  });
}

test("a very long history still goes back to its first state, and a new edit ends redo", () => {
  const history = new edit.History(0);
  for (let state = 1; state <= 700; state++) history.push(state);
  history.undo();
  assert.deepEqual([history.present, history.next], [699, 700]);
  history.push("other");
  assert.equal(history.next, undefined);
  while (history.undo());
  assert.equal(history.present, 0);
});
