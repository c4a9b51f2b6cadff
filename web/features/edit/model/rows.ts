// The inspector's values, as data: what each one is, what it accepts, and the plan that it makes.

import type { ControlValue } from "../../../api.js";
import { outOfDomain } from "../../../engine/domain-errors.ts";
import { lastKey } from "../../../engine/field-names.ts";
import { type Domain, isInDomain, type Properties } from "../../../engine/properties.ts";
import { parseValue } from "../../../scene/numbers.ts";
import { totalMassNames } from "../../../scene/total-mass.ts";
import { axisNames } from "../../../scene/trace.ts";
import { isSecret } from "../../../scene/worksheet/withheld.ts";
import { labels, placeholders, text } from "../text.ts";
import { type Edit, isNear, type Plan, type SliderTarget } from "./plan.ts";

export type Value = ControlValue | undefined;

export interface Cell {
  /** Such as "Position x". */
  name: string;
  axis?: string;
  /** That of the first item, if they are `mixed`. */
  value: Value;
  mixed: boolean;
  /** What a control would call it. */
  property?: string;
  /** Its value is a secret of the lesson's. */
  withheld?: boolean;
  /** For a box that is empty. */
  placeholder?: string;
  /** Set if it can become a slider. */
  slider?: SliderTarget;
  /** Undefined for a setting of the editor itself. */
  write(value: Value): Plan | Edit | undefined;
}

interface TextDomain {
  kind: "text";
  lines: number;
  unit?: undefined;
  /** Columns of numbers, which may be very long. */
  isTable?: true;
}

export interface Row {
  label: string;
  domain: Domain | TextDomain;
  /** Few lessons need it, so it is folded away. */
  rare?: boolean;
  /** What an empty box means, if it may be empty. */
  blank?: "never" | "auto";
  cells: Cell[];
}

export interface Section {
  title: string;
  rows: Row[];
}

/** The things that a row reads and sets, all at once. */
export interface Subject<T> {
  items: T[];
  /** How a control would name them. */
  target?: SliderTarget["target"];
  /** No control can, as they are not in the scene yet. */
  unnamed?: boolean;
  change(change: (item: T) => T): Plan | Edit | undefined;
}

type Label = keyof typeof labels;

/** To a value within an item, such as "walls.friction". Its last key gives the usual label. */
export type Path = Label | `${string}.${Label}`;

export interface RowSpec extends Pick<Row, "domain" | "blank"> {
  label?: string;
  /** The value where the field is left out. A list makes the row a vector. */
  fallback?: ControlValue | number[];
  /** What a control calls it; for a vector, one name for each axis, or one that takes an axis. */
  property?: string | string[];
  symbol?: string;
  /** It is folded away while it has its `fallback`. */
  rare?: boolean;
}

export const onOrOff: Domain = { kind: "switch", unit: "", min: 0, max: 1, choices: [] };

/** A spring that never breaks has an empty box, where the core has a zero. */
export function breakingStrains({ breakStrain }: Properties): Pick<RowSpec, "domain" | "blank"> {
  return { domain: { ...breakStrain, min: 1 / breakStrain.max }, blank: "never" };
}

export function wholeNumbers(min: number, max: number): Domain {
  return { kind: "whole", unit: "", min, max, choices: [] };
}

export function oneOf(choices: readonly string[]): Domain {
  return { kind: "choice", unit: "", min: 0, max: choices.length - 1, choices };
}

export function textOf(lines: number): TextDomain {
  return { kind: "text", lines };
}

export function rare(made: Row): Row {
  return { ...made, rare: true };
}

export function whole(plan: Plan): Subject<Plan> {
  return { items: [plan], change: (change) => change(plan) };
}

function valueAt(holder: unknown, keys: string[]): unknown {
  return keys.reduce((inner, key) => (inner as Record<string, unknown>)?.[key], holder);
}

function withValue<T>(holder: T, [key = "", ...rest]: string[], value: unknown): T {
  const copy = (Array.isArray(holder) ? [...holder] : { ...holder }) as Record<string, unknown>;
  copy[key] = rest.length > 0 ? withValue(copy[key], rest, value) : value;
  if (copy[key] === undefined) delete copy[key];
  return copy as T;
}

/** By more than rounding, which the sides of a ring do not. */
function differ(a: Value, b: Value): boolean {
  return typeof a === "number" && typeof b === "number" ? !isNear(a, b) : a !== b;
}

export function row<T>(subject: Subject<T>, path: Path, spec: RowSpec): Row;
export function row<T>(subject: Subject<T>, path: string, spec: RowSpec & { label: string }): Row;
export function row<T>(subject: Subject<T>, path: string, spec: RowSpec): Row {
  const { fallback, property, symbol, label = labels[lastKey(path) as Label](), ...shown } = spec;
  const keys = path.split(".");
  const read = (item: T) => valueAt(item, keys) ?? fallback;
  const cell = (axis?: number): Cell => {
    const letter = axis === undefined ? undefined : axisNames[axis];
    const values = subject.items.map((item) =>
      axis === undefined ? read(item) : (read(item) as number[])[axis],
    ) as Value[];
    const name = letter ? text.component({ label, axis: letter }) : label;
    const bound = Array.isArray(property) ? property[axis ?? 0] : property;
    const target = letter && !Array.isArray(property) ? letter : subject.target;
    const written = (item: T, value: Value) =>
      axis === undefined ? value : (read(item) as Value[]).with(axis, value);
    return {
      name,
      axis: letter,
      property: bound,
      value: values[0],
      mixed: values.some((value) => differ(value, values[0])),
      slider:
        bound === undefined || subject.unnamed
          ? undefined
          : {
              property: bound,
              label: name,
              ...(target !== undefined && { target }),
              ...(symbol && { symbol }),
            },
      write: (value) => subject.change((item) => withValue(item, keys, written(item, value))),
    };
  };
  const isUsual = (item: T) => String(read(item)) === String(fallback);
  return {
    ...shown,
    label,
    rare: spec.rare && subject.items.every(isUsual),
    cells: Array.isArray(fallback) ? fallback.map((_, axis) => cell(axis)) : [cell()],
  };
}

/** Makes the rows of fields that are properties of the core, which gives their domains. */
export function propertyRows<T>(subject: Subject<T>, properties: Properties) {
  return (path: Path, property: keyof Properties, more?: Partial<RowSpec>) =>
    row(subject, path, { property, domain: properties[property], ...more });
}

/** A row whose one value is not simply a field. */
export function specialRow(
  label: string,
  domain: Row["domain"],
  cell: Pick<Cell, "value" | "write"> & Partial<Cell>,
): Row {
  return {
    label,
    domain,
    cells: [{ name: label, mixed: false, property: cell.slider?.property, ...cell }],
  };
}

/** Any value of a property that a control withholds, since others like it are often the same. */
export function isHidden({ controls, worksheet }: Plan, { property }: Cell): boolean {
  const kind = (name?: string) => (totalMassNames.includes(name ?? "") ? "mass" : name);
  return controls.some(
    (spec) => isSecret(spec, worksheet) && kind(spec.property) === kind(property),
  );
}

/** What has been typed or chosen, as a legal value. */
export function readCell({ domain, blank }: Row, { name }: Cell, typed: string): Value {
  if (domain.kind === "text") return typed.trim() || undefined;
  const meansBlank = blank ? ["", blank, placeholders[blank]().toLowerCase()] : [];
  if (meansBlank.includes(typed.trim().toLowerCase())) return undefined;
  const value = parseValue(name, domain, typed);
  if (domain.kind === "switch" || domain.kind === "choice" || isInDomain(domain, value))
    return value;
  throw outOfDomain(name, domain, value);
}
