// Binds each control's name to a property and its targets. Sliders, attributes, links and scripts
// all write through these, and so through the same C setter.
import type { ControlValue, SceneControl } from "../api.js";
import { LabError, mustBe, naming, quote } from "../engine/errors.ts";
import {
  type Domain,
  describeDomain,
  isInDomain,
  listChoices,
  type Property,
  type PropertyName,
} from "../engine/properties.ts";
import { bodyKinds } from "./bodies.ts";
import { amplitudeUnit } from "./drivers.ts";
import { bindPreset } from "./presets.ts";
import type { Parts } from "./setup.ts";
import { bindStart, startNames } from "./start.ts";
import { axisNames } from "./trace.ts";
import { invalidScene } from "./validate.ts";

export interface Binding {
  domain: Domain;
  owner: Property["owner"] | "body";
  /** Of the nodes, springs, obstacles, axes or bodies that it sets. */
  indices: number[];
  get(): number;
  set(value: number): void;
}

export interface Control extends Pick<Binding, "domain" | "owner" | "indices"> {
  spec: SceneControl;
  read(): ControlValue;
  /** Throws unless the value is in its domain. */
  check(value: unknown): void;
  /** For a body's parameter this only checks the value; the lab must then be built again. */
  write(value: unknown): void;
}

/** Every scene has these, unless it defines the name itself. */
export const solverControls: readonly SceneControl[] = [
  { name: "method", property: "method", label: "Method" },
  { name: "precision", property: "precision", label: "Precision" },
  {
    name: "timeStep",
    property: "timeStep",
    label: "Time step",
    symbol: "Δt",
    min: 0.001,
    max: 0.5,
    scale: "log",
  },
  { name: "substeps", property: "substeps", label: "Substeps", symbol: "n", min: 0, max: 100 },
  {
    name: "iterations",
    property: "iterations",
    label: "Iterations",
    min: 1,
    max: 1000,
    scale: "log",
  },
];

function selectTargets(
  parts: Parts,
  property: Property,
  { target }: SceneControl,
  field: string,
): number[] {
  if (property.owner === "node") return parts.nodes.select(target, field);
  if (property.owner === "spring") return parts.springs.select(target, field);
  if (property.owner === "driver") return parts.drivers.select(target, field);
  if (property.owner === "obstacle") return parts.obstacles.select(target, field);
  if (property.owner === "grip") return parts.grips.select(target, field);
  if (property.owner === "membrane") return parts.membranes.select(target, field);
  if (property.owner === "world") {
    if (target !== undefined)
      throw invalidScene(
        `${field} must be left out, as ${property.name} belongs to the whole scene`,
      );
    return [0];
  }
  const axes = axisNames.slice(0, parts.lab.dimensions);
  if (typeof target !== "string" || !axes.includes(target))
    throw invalidScene(mustBe(field, listChoices(axes), target));
  return [axes.indexOf(target)];
}

/** The control's value is the property's times `factor`. */
function bindProperty(
  { lab, outline }: Parts,
  property: Property,
  indices: number[],
  factor = 1,
): Binding {
  const { name, owner } = property;
  // Rounded, so that a total that was shared out reads back as it was typed.
  const scaled = (value: number) =>
    factor > 1 ? Number((value * factor).toPrecision(15)) : value * factor + 0;
  const choices = property.choices.filter((choice) => choice !== "none");
  const min = name === "wallRule" ? 1 : factor > 1 ? scaled(property.min) : property.min;
  return {
    domain: {
      ...property,
      min,
      choices,
      ...(name === "driverAmplitude" && {
        unit: amplitudeUnit(outline.drivers?.[indices[0] ?? 0]),
      }),
    },
    owner,
    indices,
    get: () => scaled(lab.get(name, indices[0])),
    set: (value) => lab.setMany(name, indices, value / factor + 0),
  };
}

function bindBody({ outline }: Parts, spec: SceneControl): Binding | undefined {
  const index = outline.bodies?.findIndex(({ id }) => id === spec.target) ?? -1;
  const body = outline.bodies?.[index];
  const parameters = body ? bodyKinds[body.shape].parameters : {};
  const domain = Object.hasOwn(parameters, spec.property) ? parameters[spec.property] : undefined;
  if (!body || !domain) return undefined;
  return {
    // A body's size decides what it costs, so the author's range is a limit here.
    domain: {
      ...domain,
      min: Math.max(domain.min, spec.min ?? -Infinity),
      max: Math.min(domain.max, spec.max ?? Infinity),
    },
    owner: "body",
    indices: [index],
    get: () => Number(Reflect.get(body, spec.property) ?? 0),
    set: () => {},
  };
}

export const windProperties = ["wind", "windDrag"];
export const wallProperties = ["wallRule", "wallMin", "wallMax", "restitution", "friction"];

function bind(parts: Parts, spec: SceneControl, field: string): Binding {
  const { properties, dimensions } = parts.lab;
  const body = bindBody(parts, spec);
  if (body) return body;
  if (startNames.includes(spec.property)) return bindStart(parts, spec, field);
  if (spec.property === "gravity" && spec.target === undefined) {
    return bindProperty(parts, properties.gravity, [Math.min(1, dimensions - 1)], -1);
  }
  const name = spec.property === "totalMass" ? "mass" : spec.property;
  if (!Object.hasOwn(properties, name)) {
    const accepted = `${listChoices([...Object.keys(properties), ...startNames, "totalMass", "preset"])}, or a parameter of the body that is its target`;
    throw invalidScene(mustBe(`${field}.property`, accepted, spec.property));
  }
  if (wallProperties.includes(name) && !parts.outline.walls)
    throw invalidScene(`${field}.property "${name}" needs a scene with walls`);
  if (windProperties.includes(name) && !parts.outline.wind)
    throw invalidScene(`${field}.property "${name}" needs a scene with wind`);
  if (["obstacleX", "obstacleY", "obstacleZ"].indexOf(name) >= dimensions)
    throw invalidScene(`${field}.property "${name}" needs a scene with more dimensions`);
  const property = properties[name as PropertyName];
  const indices = selectTargets(parts, property, spec, `${field}.target`);
  if (indices.length === 0) throw invalidScene(`${field}.target names nothing`);
  if (
    name === "obstacleRadius" &&
    indices.some((index) => parts.outline.obstacles?.[index]?.shape !== "sphere")
  )
    throw invalidScene(`${field}.target must name only spheres, as a plane has no radius`);
  const presses = (index: number) => Reflect.get(parts.outline.obstacles?.[index] ?? {}, "press");
  if (name.startsWith("press") && !indices.every(presses))
    throw invalidScene(`${field}.target must name only planes that have the field "press"`);
  return bindProperty(parts, property, indices, spec.property === "totalMass" ? indices.length : 1);
}

/** The word for the value that the core stores as zero, where zero itself would mislead. */
function wordForZero(property: string): string | undefined {
  return property === "substeps" ? "auto" : property === "breakStrain" ? "never" : undefined;
}

function toNumber({ name, property }: SceneControl, domain: Domain, value: unknown): number {
  const word = wordForZero(property);
  if (word) {
    if (value === word) return 0;
    const rest = { ...domain, min: domain.kind === "whole" ? 1 : 1e-30 };
    if (isInDomain(rest, value)) return value;
    throw new LabError(
      "invalid-value",
      mustBe(name, `"${word}" or ${describeDomain(rest)}`, value),
    );
  }
  if (domain.kind === "choice") {
    const index = domain.choices.indexOf(value as string);
    if (index >= 0) return domain.min + index;
  } else if (domain.kind === "switch" && typeof value === "boolean") {
    return Number(value);
  } else if (isInDomain(domain, value)) {
    return value;
  }
  throw new LabError(
    "invalid-value",
    mustBe(name === property ? name : `${name} (${property})`, describeDomain(domain), value),
  );
}

function fromNumber({ property }: SceneControl, domain: Domain, value: number): ControlValue {
  if (domain.kind === "choice") return domain.choices[value - domain.min] as string;
  if (domain.kind === "switch") return value !== 0;
  return (value === 0 && wordForZero(property)) || value;
}

function checkRange({ min, max, scale }: SceneControl, field: string): void {
  if (min !== undefined && max !== undefined && min >= max)
    throw invalidScene(`${field}.max must exceed its min`);
  if (scale === "log" && !(min !== undefined && min > 0))
    throw invalidScene(`${field}.min must be positive for the scale "log"`);
}

export function bindControls(parts: Parts): Map<string, Control> {
  const own = parts.outline.controls ?? [];
  const specs = [
    ...own,
    ...solverControls.filter(({ name }) => !own.some((spec) => spec.name === name)),
  ];
  const bound = new Map<string, Control>();
  specs.forEach((spec, index) => {
    const field = `controls[${index}]`;
    if (specs.findIndex(({ name }) => name === spec.name) < index)
      throw invalidScene(`${field}.name ${quote(spec.name)} is used twice`);
    checkRange(spec, field);
    if (spec.property === "preset") return;
    if (spec.options) throw invalidScene(`${field}.options needs the property "preset"`);
    const { domain, owner, indices, get, set } = bind(parts, spec, field);
    bound.set(spec.name, {
      spec,
      domain,
      owner,
      indices,
      read: () => fromNumber(spec, domain, get()),
      check: (value) => toNumber(spec, domain, value),
      write(value) {
        const number = toNumber(spec, domain, value);
        naming(spec.name, () => set(number));
      },
    });
  });
  return new Map(
    specs.map((spec, index) => [
      spec.name,
      bound.get(spec.name) ?? bindPreset(spec, `controls[${index}]`, bound),
    ]),
  );
}
