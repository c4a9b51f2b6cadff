// The one list of what can be read, charted, swept, exported or fitted, by name.
import type { Energy } from "../api.js";
import type { Channel } from "../engine/channels.ts";
import { LabError, quote } from "../engine/errors.ts";
import { section } from "../text/catalogue.ts";
import { inEnglish, spokenName } from "../text/language.ts";
import type { NameIndex } from "./name-index.ts";
import { amplitudeUnit } from "./parts/drivers.ts";
import type { Assembly } from "./parts/part.ts";
import { nearest } from "./spelling.ts";
import { axisNames } from "./trace.ts";

const text = section("quantity", {
  nodes: "node {index}",
  springs: "spring {index}",
  grips: "grip {index}",
  membranes: "membrane {index}",
  drivers: "driver {index}",
  along: "{label} {axis}",
  unknown: "There is no quantity named {value}",
});

const partLabels = section("partQuantity", {
  position: "{name} position",
  displacement: "{name} displacement",
  velocity: "{name} velocity",
  acceleration: "{name} acceleration",
  momentum: "{name} momentum",
  length: "{name} length",
  stretch: "{name} stretch",
  force: "{name} force",
  tension: "{name} stiffness × stretch",
  angle: "{name} angle",
  spin: "{name} angular velocity",
  travel: "{name} travel",
  pull: "{name} force",
  area: "{name} area",
  drive: "{name} value",
});

const sceneLabels = section("sceneQuantity", {
  time: "time",
  kinetic: "kinetic energy",
  elastic: "elastic energy",
  gravitational: "gravitational energy",
  total: "total energy",
  dissipated: "energy lost",
  fracture: "energy lost to breaks",
  hand: "work by hand",
  wind: "work by the wind",
  drivers: "work by drivers",
  edits: "energy from edits",
  error: "numerical error",
  broken: "broken springs",
  momenta: "total momentum",
});

export interface Quantity extends Required<Channel> {
  /** As `simulation.read` takes it, with the part's id if it has one. */
  name: string;
  label(): string;
  symbol: string;
  /** A count has none. */
  unit: string | undefined;
}

export type MeasuredList = "nodes" | "springs" | "grips" | "membranes" | "drivers";

/** In an ending or a symbol, * stands for each axis. A driver's unit depends on its kind. */
type Row = [kind: keyof typeof partLabels, ending: string, symbol: string, unit?: string];

const rows: Record<MeasuredList, Row[]> = {
  nodes: [
    ["position", "*", "*", "m"],
    ["displacement", "d*", "Δ*", "m"],
    ["velocity", "v*", "v*", "m/s"],
    ["acceleration", "a*", "a*", "m/s²"],
  ],
  springs: [
    ["length", "length", "l", "m"],
    ["stretch", "stretch", "s", "m"],
    ["force", "force", "F", "N"],
    ["tension", "hookeForce", "ks", "N"],
    ["angle", "angle", "θ", "rad"],
    ["spin", "angularVelocity", "ω", "rad/s"],
  ],
  grips: [
    ["travel", "travel", "d", "m"],
    ["pull", "pull", "F", "N"],
  ],
  membranes: [["area", "area", "A", "m²"]],
  drivers: [["drive", "value", "f"]],
};

const lists = Object.keys(rows) as MeasuredList[];

const energySymbols: Record<keyof Energy, string> = {
  kinetic: "K",
  elastic: "U",
  gravitational: "U",
  total: "E",
  dissipated: "E",
  fracture: "E",
  hand: "W",
  wind: "W",
  drivers: "W",
  edits: "W",
  error: "ΔE",
};

export function isEnergy({ kind }: Channel): boolean {
  return Object.hasOwn(energySymbols, kind);
}

/** What a label calls one node, spring or other part. */
export function partName(assembly: Assembly, list: MeasuredList, index: number): string {
  return spokenName(assembly[list].ids[index]) ?? text[list]({ index: String(index) });
}

/** The list whose parts have a quantity with this ending, such as "vx". */
export function listOfQuantity(ending: string): MeasuredList | undefined {
  return lists.find((list) =>
    rowsIn(list, 2)
      .concat(rowsIn(list, 3))
      .some((row) => row.ending === ending),
  );
}

function rowsIn(list: MeasuredList, dimensions: number) {
  return rows[list].flatMap(([kind, ending, symbol, unit]) => {
    if (unit?.startsWith("rad") && dimensions !== 2) return [];
    return axisNames.slice(0, list === "nodes" ? dimensions : 1).map((axisName, axis) => ({
      kind,
      axis,
      unit,
      ending: ending.replace("*", axisName),
      symbol: symbol.replace(
        "*",
        dimensions > 1 || symbol === "*" || symbol === "Δ*" ? axisName : "",
      ),
    }));
  });
}

/** All those of one node, spring or other part. */
export function quantitiesOf(assembly: Assembly, list: MeasuredList, index: number): Quantity[] {
  const { dimensions } = assembly.lab;
  const driver = assembly.outline.drivers?.[index];
  return rowsIn(list, dimensions).map(({ ending, ...row }) => ({
    ...row,
    index,
    name: `${assembly[list].reference(index)}.${ending}`,
    unit: row.unit ?? (driver && amplitudeUnit(driver)),
    label() {
      const label = partLabels[row.kind]({ name: partName(assembly, list, index) });
      const axis = axisNames[row.axis] as string;
      return list === "nodes" && dimensions > 1 ? text.along({ label, axis }) : label;
    },
  }));
}

function ofScene(kind: keyof typeof sceneLabels, name: string, symbol: string, unit?: string) {
  return { kind, index: 0, axis: 0, name, symbol, unit, label: sceneLabels[kind] };
}

/** Those that belong to no part. */
export const sceneQuantities: readonly Quantity[] = [
  ofScene("time", "time", "t", "s"),
  ...Object.entries(energySymbols).map(([kind, symbol]) =>
    ofScene(kind as keyof Energy, `energy.${kind}`, symbol, "J"),
  ),
  ofScene("broken", "broken", "n"),
];

/** Of a node, or else of all the free ones. Menus list them only where parts collide. */
export function momentaOf(assembly: Assembly, node?: number): Quantity[] {
  const { dimensions } = assembly.lab;
  const whole = node === undefined;
  return axisNames.slice(0, dimensions).map((axisName, axis) => ({
    kind: whole ? "momenta" : "momentum",
    index: node ?? 0,
    axis,
    name: whole ? `momentum.${axisName}` : `${assembly.nodes.reference(node)}.p${axisName}`,
    symbol: (whole ? "P" : "p") + (dimensions > 1 ? axisName : ""),
    unit: "kg·m/s",
    label() {
      const label = whole
        ? sceneLabels.momenta()
        : partLabels.momentum({ name: partName(assembly, "nodes", node) });
      return dimensions > 1 ? text.along({ label, axis: axisName }) : label;
    },
  }));
}

/** An id may hold dots, so a name is parted at its last. */
function parted(name: string): [owner: string, ending: string] {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? [name, ""] : [name.slice(0, dot), name.slice(dot + 1)];
}

function indexOf(names: NameIndex, owner: string): number | undefined {
  return names.lookUp(owner) ?? (/^\d+$/.test(owner) ? names.lookUp(Number(owner)) : undefined);
}

export function lookUpQuantity(assembly: Assembly, name: string): Quantity | undefined {
  const [owner, ending] = parted(name);
  for (const list of lists) {
    const index = indexOf(assembly[list], owner);
    const all = index === undefined ? [] : quantitiesOf(assembly, list, index);
    if (list === "nodes" && index !== undefined) all.push(...momentaOf(assembly, index));
    const found = all.find((each) => parted(each.name)[1] === ending);
    if (found) return found;
  }
  return [...sceneQuantities, ...momentaOf(assembly)].find((each) => each.name === name);
}

/** Those of the part that the name seems to mean, or else a few of every kind. */
function namesLike(assembly: Assembly, name: string): { choices: string[]; meant?: string } {
  const [owner, ending] = parted(name);
  const namesOf = (indexIn: (names: NameIndex) => number | undefined) =>
    lists.flatMap((list) => {
      const index = indexIn(assembly[list]);
      return index === undefined ? [] : quantitiesOf(assembly, list, index).map((q) => q.name);
    });
  const own = namesOf((names) => indexOf(names, owner) ?? names.lookUp(name));
  if (own.length > 0) {
    const meant = nearest(
      ending,
      own.map((each) => parted(each)[1]),
    );
    return { choices: own, meant: meant && `${owner}.${meant}` };
  }
  const whole = sceneQuantities.map((each) => each.name);
  const ids = lists.flatMap((list) => assembly[list].ids.filter((id) => id !== undefined));
  const id = nearest(owner, ids);
  const near = namesOf((names) => names.lookUp(id));
  const first = namesOf((names) => names.lookUp(0));
  const meant =
    nearest(name, [...near, ...whole]) ??
    nearest(
      `energy.${name}`,
      whole.filter((each) => each.endsWith(`.${name}`)),
    );
  return { choices: near.length > 0 ? near : [...first, ...whole], meant };
}

/** `field` says where the name was found. */
export function findQuantity(assembly: Assembly, name: unknown, field = "name"): Quantity {
  const found = typeof name === "string" ? lookUpQuantity(assembly, name) : undefined;
  if (found) return found;
  const { choices, meant } = namesLike(assembly, String(name).slice(0, 200));
  const advice = meant ? `Did you mean "${meant}"?` : `Use one such as ${choices.join(", ")}`;
  const message = `there is no quantity named ${inEnglish(() => quote(name))}. ${advice}`;
  throw new LabError(
    "invalid-value",
    text.unknown,
    { field, value: name, choices, meant },
    message,
  );
}
