// The tools that add pins, masses, springs and shapes.
import type { Vector } from "../../api.js";
import type { Point } from "../../engine/view.ts";
import type { Editor, ToolName } from "./editor.ts";
import type { Gesture, Tool } from "./gesture.ts";
import { addPiece } from "./model/build.ts";
import { setPinned } from "./model/move.ts";
import { chain, grid, type Piece, ring } from "./model/pieces.ts";
import { isBuilding, nodeOf, shifted, tidy } from "./model/plan.ts";
import { allInsideWalls, insideWalls } from "./model/space.ts";
import { addColumn, addFloor, roofOf } from "./model/storeys.ts";
import { addString } from "./model/strings.ts";
import { distance, type Picker } from "./picker.ts";
import { addNames, editNames, text } from "./text.ts";

/** A box reaches right through a 3D body. */
const pin: Tool = (picker, start, adds) => {
  const { editor, plan } = picker;
  const node = picker.nodeAt(start);
  /** It frees them only if all are pinned. */
  const flip = (nodes: number[]) => {
    const pins = nodes.some((each) => !nodeOf(plan, each).pinned);
    editor.apply(pins ? editNames.pin : editNames.unpin, () => setPinned(plan, nodes, pins));
  };
  const addPin = () =>
    editor.apply(editNames.pin, ({ core }) => {
      // On a track a pin with no width is a wall.
      const piece = { points: [picker.snap(picker.positionOf(start))], links: [] };
      const added = addPiece(core, plan, piece, { ...editor.partDefaults, width: 0 });
      return setPinned(added.plan, added.selection.nodes ?? [], true);
    });
  return {
    waitsAfter: node === undefined && (adds || plan.dimensions === 3) ? "key" : undefined,
    move: (point) => ({ box: [start, point] }),
    end(point) {
      // A click that slips a little is still a click.
      const isBox = point && distance(start, point) > editor.context.stage.look.textSize;
      const { nodes = [] } = isBox ? picker.partsInBox(start, point) : {};
      if (nodes.length > 0) flip(nodes);
      else if (node !== undefined) flip([node]);
      else if (isBox) editor.context.announce(text.noneInBox());
      else if (plan.dimensions < 3) addPin();
    },
  };
};

/** From one floor to another it adds a column. Otherwise it adds floors, above the one pressed or the roof. */
function building(picker: Picker, start: Point, name: ToolName): Gesture {
  const { editor, plan } = picker;
  const first = picker.nodeAt(start);
  return {
    waitsAfter: name === "spring" && first !== undefined ? "click" : undefined,
    move: (point) => ({ lines: [[start, point]] }),
    end(point) {
      const { partDefaults, settings } = editor;
      const last = point && picker.nodeAt(point);
      if (first !== undefined && last !== undefined && (last !== first || name === "spring")) {
        editor.apply(addNames[partDefaults.kind ?? "spring"], ({ core }) =>
          addColumn(core, plan, [first, last], partDefaults),
        );
        return;
      }
      editor.apply(addNames.floor, ({ core }) => {
        let made = addFloor(core, plan, first ?? (roofOf(plan) as number), partDefaults);
        for (let count = 1; name === "chain" && count < settings.links; count++)
          made = addFloor(core, made, made.nodes.length - 1, partDefaults);
        return made;
      });
    },
  };
}

/** `make` gives the piece for a drag, or for a click if it has no `to`. */
function drawing(
  name: Exclude<ToolName, "select" | "knife" | "pin" | "string">,
  make: (editor: Editor, from: Vector, to: Vector | undefined) => Piece,
): Tool {
  return (picker, start) => {
    const { editor, plan } = picker;
    if (isBuilding(plan) && plan.nodes.length > 0) return building(picker, start, name);
    const from = picker.placeAt(start);
    const first = picker.nodeAt(start);
    const fitted = (piece: Piece) =>
      first === undefined && name !== "spring"
        ? { ...piece, points: allInsideWalls(plan, piece.points, editor.partDefaults) }
        : piece;
    /** On a track, blocks that touch would leave their springs no length. */
    const withRoom = ([x = 0]: Vector): Vector => {
      const { partDefaults, settings } = editor;
      const [origin = 0] = from;
      const span = (name === "chain" ? settings.links : 1) * (partDefaults.width + settings.step);
      const extra = first === undefined ? 0 : (nodeOf(plan, first).width ?? 0) - partDefaults.width;
      return [tidy(x > origin ? Math.max(x, origin + span + extra) : Math.min(x, origin - span))];
    };
    const pieceTo = (point: Point | undefined) => {
      const to = point && picker.placeAt(point);
      if (!point || !to || String(to) === String(from))
        return fitted(make(editor, from, undefined));
      const needsRoom = plan.dimensions === 1 && picker.nodeAt(point) === undefined;
      return fitted(make(editor, from, needsRoom ? withRoom(to) : to));
    };
    const isShape = name !== "mass" && name !== "spring";

    return {
      waitsAfter: name === "spring" ? "click" : isShape || first !== undefined ? "key" : undefined,
      move(point) {
        const { points, links } = pieceTo(point);
        const dots = points.map((position) => {
          const there = plan.nodes.findIndex((node) => node.position === position);
          return there < 0
            ? picker.pointOf(position, editor.partDefaults.width)
            : picker.view.pointOf(there);
        });
        return { dots, lines: links.map((ends) => ends.map((end) => dots[end] as Point)) };
      },
      end(point) {
        const piece = pieceTo(point);
        if (name === "spring" && piece.links.length === 0) return;
        const what = isShape
          ? name
          : piece.links.length > 0
            ? (editor.partDefaults.kind ?? "spring")
            : "mass";
        editor.apply(addNames[what], ({ core }) => {
          const edit = addPiece(core, plan, piece, editor.partDefaults);
          return isShape ? edit : edit.plan;
        });
        if (isShape) editor.choose("select");
      },
    };
  };
}

const massOrSpring = (_: Editor, from: Vector, to: Vector | undefined): Piece =>
  to ? chain(from, to, 1) : { points: [from], links: [] };

/** So many grid steps away, for a shape that is dropped with a click. */
const away = ({ settings, partDefaults }: Editor, from: Vector, ...steps: number[]) =>
  shifted(
    from,
    steps.map((count) => count * (settings.step + partDefaults.width)),
  );

/** Its ends lie on the grid, or on the ends of other strings. */
const string: Tool = (picker, start) => {
  const { editor, plan } = picker;
  const placeAt = (point: Point) =>
    picker.stringEndAt(point) ?? insideWalls(plan, picker.snap(picker.positionOf(point)));
  const from = placeAt(start);
  const endAt = (point: Point | undefined) => {
    const to = point && placeAt(point);
    if (to && String(to) !== String(from)) return to;
    const [right, left] = [8, -8].map((steps) => insideWalls(plan, away(editor, from, steps)));
    return (String(right) === String(from) ? left : right) as Vector;
  };
  return {
    waitsAfter: "key",
    move(point) {
      const dots = [from, endAt(point)].map((position) => picker.pointOf(position));
      return { dots, lines: [dots] };
    },
    end(point) {
      editor.apply(addNames.string, ({ core }) => addString(core, plan, from, endAt(point)));
      editor.choose("select");
    },
  };
};

export const drawingTools: Record<Exclude<ToolName, "select" | "knife">, Tool> = {
  pin,
  string,
  mass: drawing("mass", massOrSpring),
  spring: drawing("spring", massOrSpring),
  chain: drawing("chain", (editor, from, to) => {
    const { links } = editor.settings;
    return chain(from, to ?? away(editor, from, links), links);
  }),
  grid: drawing("grid", (editor, from, to) => {
    const { columns, rows, braced } = editor.settings;
    const usual = away(editor, from, columns - 1, 1 - rows);
    // A drag straight across or down would give it no height, or no width.
    const corner = usual.map((value, axis) =>
      to && to[axis] !== from[axis] ? (to[axis] as number) : value,
    );
    return grid(from, corner, columns, rows, braced);
  }),
  ring: drawing("ring", (editor, from, to) => {
    const { count, filling } = editor.settings;
    return ring(from, to ?? away(editor, from, 2), count, filling);
  }),
};
