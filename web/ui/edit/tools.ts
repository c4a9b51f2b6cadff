// What each tool does between a press and a release. A mouse, a finger and the keys all drive these.
import type { Vector } from "../../api.js";
import { addPiece } from "../../edit/build.ts";
import { allowedShift, move, setPinned, weld } from "../../edit/move.ts";
import { describe } from "../../edit/names.ts";
import { chain, grid, type Piece, ring } from "../../edit/pieces.ts";
import {
  difference,
  endsOf,
  nodeOf,
  nodesOf,
  type Selection,
  shifted,
  tidy,
} from "../../edit/plan.ts";
import { allInsideWalls } from "../../edit/space.ts";
import type { Point } from "../../engine/view.ts";
import type { ListName } from "../../scene/prune.ts";
import type { Editor } from "./editor.ts";
import type { Paper } from "./paper.ts";

export type ToolName = "select" | "mass" | "spring" | "pin" | "chain" | "grid" | "ring" | "knife";

/** What a gesture shows while it lasts. */
export interface Sketch {
  dots?: Point[];
  lines?: Point[][];
  box?: [Point, Point];
  stroke?: Point[];
}

export interface Gesture {
  move(point: Point): Sketch;
  /** `point` is undefined if the pointer has not left where it was pressed. */
  end(point: Point | undefined): void;
  /** A click, or just the Enter key, leaves it under way until a second one. */
  waitsAfter?: "click" | "key";
}

/** `adds` is Shift. Undefined leaves the press to the camera. */
type Tool = (paper: Paper, start: Point, adds: boolean) => Gesture | undefined;

const done: Gesture = { move: () => ({}), end() {} };

/** More than this in a sketch would slow the drag, and say no more. */
const mostSketched = 1500;

function entriesOf(selection: Selection) {
  return Object.entries(selection) as [ListName, number[]][];
}

function includes(selection: Selection, part: Selection): boolean {
  return entriesOf(part).every(([list, indices]) => {
    const selected = new Set(selection[list]);
    return indices.every((index) => selected.has(index));
  });
}

/** With `part` added, or taken away if it was all there. */
function toggled(selection: Selection, part: Selection): Selection {
  const removes = includes(selection, part);
  const lists = entriesOf(part).map(([list, indices]) => {
    const all = new Set([...(selection[list] ?? []), ...indices]);
    for (const index of removes ? indices : []) all.delete(index);
    return [list, [...all].sort((a, b) => a - b)];
  });
  return { ...selection, ...Object.fromEntries(lists) };
}

export function selectAndSay(editor: Editor, selection: Selection): void {
  editor.select(selection);
  if (editor.session) editor.bench.announce(`${describe(editor.session.plan, selection)} selected`);
}

function boxing(paper: Paper, start: Point, before: Selection): Gesture {
  return {
    waitsAfter: "key",
    move: (point) => ({ box: [start, point] }),
    end: (point) =>
      selectAndSay(paper.editor, point ? toggled(before, paper.partsInBox(start, point)) : before),
  };
}

function moving(paper: Paper, start: Point, selection: Selection): Omit<Gesture, "waitsAfter"> {
  const { plan, editor, view } = paper;
  const nodes = nodesOf(plan, selection);
  const carried = new Set(nodes);
  const held = paper.nodeAt(start);
  const shiftTo = (point: Point): Vector => {
    const reach = (to: Point) =>
      held === undefined ? paper.positionOf(to) : view.positionAt(held, to);
    const by = difference(reach(point), reach(start));
    if (held === undefined || plan.dimensions === 3) return paper.snap(by);
    const { position } = nodeOf(plan, held);
    const other = plan.dimensions === 2 ? paper.nodeAt(point) : undefined;
    const lands = other !== undefined && !carried.has(other);
    return difference(
      lands ? nodeOf(plan, other).position : paper.snap(shifted(position, by)),
      position,
    );
  };
  const few = <T>(items: T[]) =>
    items.filter((_, index) => index % Math.ceil(items.length / mostSketched) === 0);
  const springs = endsOf(plan).filter((ends) => ends.some((end) => carried.has(end)));
  return {
    move(point) {
      const by = allowedShift(plan, nodes, shiftTo(point));
      const moved = (node: number) => {
        const { position, width } = nodeOf(plan, node);
        return carried.has(node) ? paper.pointOf(shifted(position, by), width) : view.pointOf(node);
      };
      const obstacles = (selection.obstacles ?? []).map((index) =>
        paper.pointOf(shifted(plan.obstacles?.[index]?.position ?? [], by)),
      );
      return {
        dots: [...few(nodes).map(moved), ...obstacles],
        lines: springs.length > mostSketched ? [] : springs.map((ends) => ends.map(moved)),
      };
    },
    end(point) {
      if (!point) return;
      editor.apply("move", ({ core }) => {
        const edit = {
          plan: move(plan, selection, shiftTo(point), editor.settings.stretches),
          selection,
        };
        return plan.dimensions === 2 && edit.plan !== plan ? weld(core, edit) : edit;
      });
    },
  };
}

const select: Tool = (paper, start, adds) => {
  const { editor, plan } = paper;
  const before = editor.session?.selection ?? {};
  const part = paper.partAt(start);
  if (!part) return plan.dimensions === 3 ? undefined : boxing(paper, start, adds ? before : {});
  if (adds) {
    selectAndSay(editor, toggled(before, part));
    return done;
  }
  const wasSelected = includes(before, part);
  if (!wasSelected) selectAndSay(editor, part);
  const gesture = moving(paper, start, wasSelected ? before : part);
  return {
    ...gesture,
    waitsAfter: wasSelected ? "key" : undefined,
    end: (point) => (point ? gesture.end(point) : selectAndSay(editor, part)),
  };
};

const pin: Tool = (paper, start) => {
  const { editor, plan } = paper;
  const node = paper.nodeAt(start);
  if (node === undefined && plan.dimensions === 3) return undefined;
  const pins = node === undefined || !nodeOf(plan, node).pinned;
  const end = () =>
    editor.apply(pins ? "pin" : "unpin", ({ core }) => {
      if (node !== undefined) return setPinned(plan, [node], pins);
      // On a track a pin with no width is a wall.
      const piece = { points: [paper.snap(paper.positionOf(start))], links: [] };
      const added = addPiece(core, plan, piece, { ...editor.stock, width: 0 });
      return setPinned(added.plan, added.selection.nodes ?? [], true);
    });
  return { ...done, end };
};

/** `make` gives the piece for a drag, or for a click if it has no `to`. */
function drawing(
  name: ToolName,
  make: (editor: Editor, from: Vector, to: Vector | undefined) => Piece,
): Tool {
  return (paper, start) => {
    const { editor, plan } = paper;
    const from = paper.placeAt(start);
    const first = paper.nodeAt(start);
    const fitted = (piece: Piece) =>
      first === undefined && name !== "spring"
        ? { ...piece, points: allInsideWalls(plan, piece.points) }
        : piece;
    /** On a track, blocks that touch would leave their springs no length. */
    const withRoom = ([x = 0]: Vector): Vector => {
      const { stock, settings } = editor;
      const [origin = 0] = from;
      const span = (name === "chain" ? settings.links : 1) * (stock.width + settings.step);
      const extra = first === undefined ? 0 : (nodeOf(plan, first).width ?? 0) - stock.width;
      return [tidy(x > origin ? Math.max(x, origin + span + extra) : Math.min(x, origin - span))];
    };
    const pieceTo = (point: Point | undefined) => {
      const to = point && paper.placeAt(point);
      if (!point || !to || String(to) === String(from))
        return fitted(make(editor, from, undefined));
      const needsRoom = plan.dimensions === 1 && paper.nodeAt(point) === undefined;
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
            ? paper.pointOf(position, editor.stock.width)
            : paper.view.pointOf(there);
        });
        return { dots, lines: links.map((ends) => ends.map((end) => dots[end] as Point)) };
      },
      end(point) {
        const piece = pieceTo(point);
        if (name === "spring" && piece.links.length === 0) return;
        const what = isShape ? name : piece.links.length > 0 ? "spring" : "mass";
        editor.apply(`add a ${what}`, ({ core }) => {
          const edit = addPiece(core, plan, piece, editor.stock);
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
const away = ({ settings, stock }: Editor, from: Vector, ...steps: number[]) =>
  shifted(
    from,
    steps.map((count) => count * (settings.step + stock.width)),
  );

export const tools: Record<Exclude<ToolName, "knife">, Tool> = {
  select,
  pin,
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
