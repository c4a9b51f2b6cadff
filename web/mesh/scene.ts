// Gives a mesh masses, stiffnesses, a solver and controls. Each is scaled by the mesh's size, so
// that it moves alike in any units.

import type { Scene, SceneControl, SceneNode, SceneSpring } from "../api.js";
import { rounded } from "../scene/numbers.ts";
import { each, type Work } from "../scene/work.ts";
import type { Mesh, Vertex } from "./mesh.ts";
import type { Group, Network } from "./springs.ts";
import { type Pieces, stage } from "./staging.ts";
import { sceneText as text } from "./text.ts";
import type { Topology } from "./topology.ts";
import { boundsOf, distance } from "./vector.ts";

export const gravity = 9.81;

/** What a mesh is made of. */
export interface Material {
  totalMass: number;
  masses: ArrayLike<number>;
  /** Of each group that has springs. */
  stiffness: Partial<Record<Group, number>>;
  suitsImplicit: boolean;
  solid?: {
    fields: Required<Pick<Scene, "tetrahedra" | "volumeStiffness">>;
    /** The stiffness that these give each node, in N/m. */
    loads: Float64Array;
  };
}

const symbols: Record<Group, string> = {
  brace: "kᵣ",
  edge: "k",
  line: "kₗ",
  bend: "kᵦ",
  shear: "kₛ",
};

/** `unit` is the stiffness that the mesh's weight would stretch by the mesh's size. */
function stiffnesses(mesh: Mesh, { shell }: Topology, size: number, unit: number) {
  let length = 0;
  for (const [from, to] of mesh.segments) length += distance(from.position, to.position);
  // A sheet is as stiff however finely it is divided, but a rope is not.
  const inSeries = Math.min(Math.max((size * mesh.segments.length) / (length || 1), 1), 1e6);
  const isShell = shell.length === mesh.vertices.length;
  return {
    edge: rounded((isShell ? 40 : 70) * unit),
    line: rounded(50 * inSeries * unit),
    shear: rounded((isShell ? 20 : 2.5) * unit),
    bend: rounded((isShell ? 10 : 0.5) * unit),
    brace: rounded((1000 * unit) / mesh.vertices.length),
  };
}

/**
 * Whether an implicit method's factor fits. Any factor of 5,000 nodes does, and a
 * larger one stays sparse if the mesh is a surface with few handles, by Euler's formula.
 */
function suitsImplicit({ vertices, faces }: Mesh, { counts }: Network): boolean {
  const handles = counts.edge + counts.line - faces.length - vertices.length;
  return vertices.length <= 5000 || (vertices.length <= 25_000 && handles < 1000);
}

export function* surfaceMaterial(mesh: Mesh, topology: Topology, network: Network): Work<Material> {
  const { links, counts } = network;
  const { size } = boundsOf(mesh.vertices.map(({ position }) => position));
  const totalMass = size ** 2;
  // By springs rather than by area, so that neither a sliver nor a hub sets the time step.
  const shares = new Float64Array(mesh.vertices.length);
  yield* each(links, ({ from, to, group }) => {
    for (const end of [from, to]) shares[end] = (shares[end] as number) + Number(group !== "brace");
  });
  const masses: number[] = [];
  yield* each(shares, (share) => {
    masses.push(rounded((totalMass * share) / (2 * (links.length - counts.brace))));
  });
  return {
    totalMass,
    masses,
    stiffness: stiffnesses(mesh, topology, size, (totalMass * gravity) / size),
    suitsImplicit: suitsImplicit(mesh, network),
  };
}

/** `fastest` bounds the angular frequency of its vibrations. */
function solverOf(
  { suitsImplicit, solid }: Material,
  springs: number,
  fastest: number,
  timeStep: number,
): NonNullable<Scene["solver"]> {
  if (!suitsImplicit)
    return { method: "leapfrog", timeStep: rounded(Math.min(timeStep, 50 / fastest)) };
  // Leapfrog drains no motion, so a surface gets it if its substeps can keep real time, and a solid
  // if they cost no more than its implicit solves would.
  if (fastest * timeStep <= (solid ? 300 : 1.5e6 / Math.max(springs, 15_000)))
    return { method: "leapfrog", timeStep };
  return {
    method: "l-bfgs",
    timeStep,
    // Shorter steps damp less, and a small mesh can afford them.
    substeps: Math.min(Math.ceil(6000 / springs), solid ? 4 : 8),
    // Backward Euler is the quickest, but would take the bounce out of a jelly.
    ...(solid && { scheme: "tr-bdf2" }),
    iterations: 12,
  };
}

function logRange(usual = 0) {
  return { min: rounded(usual / 100), max: rounded(usual * 100), scale: "log" as const };
}

function controlsOf(scene: Scene, network: Network, { stiffness }: Material, gust: number) {
  const groups = (Object.keys(symbols) as Group[]).filter((group) => network.counts[group] > 0);
  const sliders = groups.map((group): SceneControl => {
    return {
      name: `${group}Stiffness`,
      property: "stiffness",
      target: group,
      label: text[group](),
      symbol: symbols[group],
      ...logRange(stiffness[group]),
    };
  });
  const swing = scene.wind?.velocity[0] ? "x" : "z";
  const controls: (SceneControl | false)[] = [
    ...sliders.slice(0, 2),
    !!scene.volumeStiffness && {
      name: "volumeStiffness",
      property: "volumeStiffness",
      label: text.volume(),
      symbol: "K",
      ...logRange(scene.volumeStiffness),
    },
    groups.includes("brace") && {
      name: "braces",
      property: "enabled",
      target: "brace",
      label: text.braces(),
    },
    !!scene.wind && {
      name: "wind",
      property: "wind",
      target: swing,
      label: text.wind(),
      symbol: "w",
      min: -gust,
      max: gust,
    },
    !!scene.nodes?.some(({ pinned }) => pinned) && {
      name: "pinned",
      property: "pinned",
      target: "pins",
      label: text.pinned(),
    },
    {
      name: "gravity",
      property: "gravity",
      label: text.gravity(),
      symbol: "g",
      min: 0,
      max: 25,
      step: 0.01,
    },
    {
      name: "friction",
      property: "obstacleFriction",
      target: "ground",
      label: text.friction(),
      symbol: "μ",
      min: 0,
      max: 1.5,
      step: 0.01,
    },
    ...sliders.slice(2),
  ];
  return controls.filter((control) => control !== false);
}

export function* buildScene(
  vertices: Vertex[],
  pieces: Pieces,
  network: Network,
  material: Material,
): Work<Scene> {
  const { size, pins, swing, min, max } = stage(vertices, pieces);
  const { links, counts } = network;
  const { totalMass, masses, solid } = material;
  // A fall takes a time that goes as the root of its height.
  const speed = size > 0.5 && size < 3 ? 1 : Number(Math.sqrt(size).toPrecision(1));

  const springs: SceneSpring[] = [];
  const loads = solid?.loads.slice() ?? new Float64Array(vertices.length);
  yield* each(links, ({ from, to, group }) => {
    const stiffness = material.stiffness[group] as number;
    springs.push({ from, to, group, stiffness });
    for (const end of [from, to]) loads[end] = (loads[end] as number) + stiffness;
  });

  const nodes: SceneNode[] = [];
  let fastest = 0;
  yield* each(vertices, (vertex, index) => {
    const mass = masses[index] as number;
    fastest = Math.max(fastest, Math.sqrt((2 * (loads[index] as number)) / mass));
    nodes.push({
      position: vertex.position,
      mass,
      ...(pins.has(vertex) && { group: "pins", pinned: true }),
    });
  });

  const breeze = [0, 0, 0];
  breeze[swing] = rounded(0.8 * Math.sqrt(size));
  const isCloth = pins.size > 0 && network.triangles.length > 0;
  const scene: Scene = {
    version: 1,
    dimensions: 3,
    gravity: [0, -gravity, 0],
    airDrag: rounded((0.3 * totalMass) / nodes.length / speed),
    ...(isCloth && { wind: { velocity: breeze, drag: rounded(1 / size) } }),
    obstacles: [
      { shape: "plane", id: "ground", position: [0, min[1], 0], normal: [0, 1, 0], friction: 0.6 },
    ],
    // A round shell would roll out of sight.
    ...(pins.size === 0 && { walls: { min, max, restitution: 0.3 } }),
    solver: solverOf(material, links.length, fastest, speed / 60),
    view: {
      // Perspective enlarges the near corner of the walls.
      min: pins.size > 0 ? min : [min[0], min[1] - 0.3 * size, min[2]],
      max: pins.size > 0 ? max : [max[0], max[1] + 0.1 * size, max[2]],
      ...(speed !== 1 && { speed }),
      ...(swing === 0 && { yaw: 60 }),
      hint:
        pins.size === 0
          ? (counts.brace > 0 ? text.bracedHint : text.throwHint)()
          : (isCloth ? text.clothHint : text.pullHint)(),
    },
    nodes,
    springs,
    faces: network.triangles,
    ...solid?.fields,
  };
  scene.controls = controlsOf(scene, network, material, rounded(8 * Math.sqrt(size)));
  return scene;
}
