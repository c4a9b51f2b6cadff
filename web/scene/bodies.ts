// Bodies: recipes that the core's generators turn into plain nodes and springs in named groups.
import type { Body, Grip, Scene, SceneNode, SceneSpring, SpringGroup, StringBody } from "../api.js";
import type { Core } from "../engine/core.ts";
import { invalidScene, LabError, naming } from "../engine/errors.ts";
import type { Domain } from "../engine/properties.ts";
import {
  type Counts,
  countGrid,
  countLattice,
  countRod,
  countTriangular,
  makeGrid,
  makeLattice,
  makeRod,
  makeTriangular,
  type Shape,
} from "../engine/shapes.ts";
import { isInGroup } from "./name-index.ts";
import { countString, endNames, makeString } from "./strings.ts";
import { latticeTetrahedra, volumeAmong } from "./tetrahedra.ts";
import { text } from "./text.ts";
import { chain, finish, type Sequence, type Work } from "./work.ts";

interface BodyKind<T extends Body> {
  /** In the generator's numbering. */
  groups: readonly string[];
  /** The groups of nodes that have a name, which the generator numbers from 1. */
  parts: readonly string[];
  dimensions: readonly number[];
  /** The fields that a control may change, which makes the body again. */
  parameters: Record<string, Domain>;
  /** What it will make, without making it. */
  count(core: Core, body: T): Counts;
  make(core: Core, body: T, scene: Scene, firstNode: number): Omit<Contents, "tetrahedra">;
}

type Generated = Exclude<Body, StringBody>;

/** For a body that one of the core's generators makes. */
function generated<T extends Generated>(
  generate: (core: Core, body: T) => Shape,
): BodyKind<T>["make"] {
  return (core, body, { dimensions }, firstNode) => {
    const shape = generate(core, body);
    return {
      nodes: nodesOf(body, shape, dimensions),
      springs: springsOf(body, shape, firstNode),
      faces: facesOf(shape, firstNode),
    };
  };
}

export const size: Domain = { kind: "whole", unit: "", min: 2, max: 2 ** 31 - 1, choices: [] };

export const notch: Domain = { kind: "real", unit: "", min: 0, max: 1, choices: [] };

export const bodyKinds: { [Name in Body["shape"]]: BodyKind<Extract<Body, { shape: Name }>> } = {
  grid: {
    groups: ["side", "diagonal"],
    parts: [],
    dimensions: [2, 3],
    parameters: { size },
    count: countGrid,
    make: generated(makeGrid),
  },
  triangular: {
    groups: ["level", "slanting"],
    parts: ["bottom", "top"],
    dimensions: [2],
    parameters: { size, notch },
    count: countTriangular,
    make: generated(makeTriangular),
  },
  cloth: {
    groups: ["stretch", "shear", "bend"],
    parts: ["top", "top.corners"],
    dimensions: [3],
    parameters: { size },
    count: countLattice,
    make: generated(makeLattice),
  },
  rod: {
    groups: ["stretch", "bend", "twist"],
    parts: ["start", "end"],
    dimensions: [3],
    parameters: { size },
    count: countRod,
    make: generated(makeRod),
  },
  solid: {
    groups: ["edge", "faceDiagonal", "bodyDiagonal"],
    parts: ["base"],
    dimensions: [3],
    parameters: { size },
    count: countLattice,
    make: generated(makeLattice),
  },
  string: {
    groups: ["stretch"],
    parts: endNames,
    dimensions: [2],
    parameters: { size },
    count: (_, body) => countString(body),
    make: (_, body, { bodies = [] }, firstNode) => ({
      ...makeString(body, bodies, firstNode),
      faces: [],
    }),
  },
};

function countBody(core: Core, body: Body, dimensions: number): Counts {
  const kind: BodyKind<Body> = bodyKinds[body.shape];
  if (!kind.dimensions.includes(dimensions)) {
    const [min, max = min] = kind.dimensions as [number, number?];
    const wording = min === max ? text.bodyDimensions : text.bodyEitherDimensions;
    throw invalidScene(wording, { shape: body.shape, min, max });
  }
  return kind.count(core, body);
}

/** What a scene will hold once its bodies are made. It refuses one that would be too large. */
export function countScene(core: Core, scene: Scene): Counts {
  const { nodes = [], springs = [], faces = [], bodies = [], dimensions } = scene;
  const total: Counts = { nodes: nodes.length, springs: springs.length, faces: faces.length };
  const most: Counts = { ...core.limits, faces: core.limits.springs };
  for (const [index, body] of bodies.entries()) {
    if (body.listed) continue;
    naming(`bodies[${index}]`, () => {
      const counts = countBody(core, body, dimensions);
      for (const what of ["nodes", "springs", "faces"] as const) {
        total[what] += counts[what];
        const params = { shape: body.shape, size: body.size, count: most[what] };
        if (total[what] > most[what]) throw new LabError("too-large", text[`${what}Limit`], params);
      }
    });
  }
  return total;
}

/** A body's entries are made as they are read, since two million objects would clog the heap. */
export interface Contents {
  nodes: Sequence<SceneNode>;
  springs: Sequence<SceneSpring>;
  faces: Sequence<number[]>;
  tetrahedra: Sequence<number[]>;
}

function nodesOf(
  body: Generated,
  { motions, parts }: Shape,
  dimensions: number,
): Sequence<SceneNode> {
  const mass = (body.mass ?? 1) / parts.length;
  const pins: string[] = ("pin" in body && body.pin) || [];
  const kinds = [undefined, ...bodyKinds[body.shape].parts].map((name) => ({
    group: name ? `${body.id}.${name}` : body.id,
    pinned: pins.some((pin) => isInGroup(name, pin)),
  }));
  const vectorAt = (at: number) =>
    (dimensions === 3
      ? [motions[at], motions[at + 1], motions[at + 2]]
      : [motions[at], motions[at + 1]]) as number[];
  return {
    length: parts.length,
    at(index) {
      const { group, pinned } = kinds[parts[index] as number] as (typeof kinds)[number];
      return {
        group,
        mass,
        pinned,
        position: vectorAt(6 * index),
        velocity: vectorAt(6 * index + 3),
      };
    },
  };
}

function springsOf(body: Generated, { springs }: Shape, firstNode: number): Sequence<SceneSpring> {
  const kinds = bodyKinds[body.shape].groups.map((name) => {
    const own = (body.groups as Record<string, SpringGroup | undefined> | undefined)?.[name];
    return {
      group: `${body.id}.${name}`,
      stiffness: own?.stiffness ?? body.stiffness,
      damping: own?.damping ?? body.damping,
      enabled: own?.enabled,
      breakStrain: own?.breakStrain ?? body.breakStrain ?? "never",
    };
  });
  return {
    length: springs.length / 3,
    at(index) {
      const kind = kinds[springs[3 * index + 2] as number] as (typeof kinds)[number];
      const { group, stiffness, damping, enabled, breakStrain } = kind;
      const from = firstNode + (springs[3 * index] as number);
      const to = firstNode + (springs[3 * index + 1] as number);
      const spring: SceneSpring = { from, to, group, stiffness, damping, enabled };
      if (breakStrain !== "never") spring.breakStrain = breakStrain;
      return spring;
    },
  };
}

function facesOf({ corners }: Shape, firstNode: number): Sequence<number[]> {
  const nodeAt = (at: number) => firstNode + (corners[at] as number);
  return {
    length: corners.length / 3,
    at: (index) => [nodeAt(3 * index), nodeAt(3 * index + 1), nodeAt(3 * index + 2)],
  };
}

/** What is listed in a scene that `countScene` accepts, and then each body's. */
export function* makingBodies(core: Core, scene: Scene): Work<Contents> {
  const { nodes = [], springs = [], faces = [], tetrahedra = [], bodies = [] } = scene;
  const all: Contents[] = [{ nodes, springs, faces, tetrahedra }];
  let firstNode = nodes.length;
  if (bodies.length === 0) yield 1;
  for (const [index, body] of bodies.entries()) {
    if (!body.listed) {
      const kind: BodyKind<Body> = bodyKinds[body.shape];
      const made = naming(`bodies[${index}]`, () => kind.make(core, body, scene, firstNode));
      const isFilled = body.shape === "solid" && body.tetrahedra;
      all.push({ ...made, tetrahedra: isFilled ? latticeTetrahedra(body.size, firstNode) : [] });
      firstNode += made.nodes.length;
    }
    yield 1 / bodies.length;
  }
  return {
    nodes: chain(all.map((each) => each.nodes)),
    springs: chain(all.map((each) => each.springs)),
    faces: chain(all.map((each) => each.faces)),
    tetrahedra: chain(all.map((each) => each.tetrahedra)),
  };
}

export function markListed(bodies: Body[]): Body[] {
  return bodies.map((body) => ({ ...body, listed: true }));
}

/** The same scene, with what every body makes after what is listed. */
export function listBodies(core: Core, scene: Scene): Scene {
  if (!scene.bodies) return scene;
  countScene(core, scene);
  const { nodes, springs, faces, tetrahedra } = finish(makingBodies(core, scene));
  const listed = <T>(items: Sequence<T>) =>
    Array.from({ length: items.length }, (_, index) => items.at(index) as T);
  const [allNodes, cells] = [listed(nodes), listed(tetrahedra)];
  return {
    ...scene,
    nodes: allNodes,
    springs: listed(springs),
    ...(faces.length > 0 && { faces: listed(faces) }),
    ...(cells.length > 0 && {
      tetrahedra: cells,
      restVolumes: cells.map((cell, at) => scene.restVolumes?.[at] ?? volumeAmong(allNodes, cell)),
    }),
    bodies: markListed(scene.bodies),
  };
}

export function isGenerated(scene: Scene, group: string | undefined): boolean {
  return scene.bodies?.some(({ id }) => isInGroup(group, id)) ?? false;
}

/** Takes what the bodies have made out again, so that it will be generated afresh. */
export function unlistBodies(scene: Scene): Scene {
  const backAtItsBody = (grip: Grip) =>
    [grip.nodes].flat().some((group) => isGenerated(scene, String(group)))
      ? { ...grip, travel: 0 }
      : grip;
  const isOwn = (corners: number[] = []) =>
    !corners.some((node) => isGenerated(scene, scene.nodes?.[node]?.group));
  const { tetrahedra, restVolumes } = scene;
  return {
    ...scene,
    nodes: scene.nodes?.filter(({ group }) => !isGenerated(scene, group)),
    springs: scene.springs?.filter(({ group }) => !isGenerated(scene, group)),
    faces: scene.faces?.filter(isOwn),
    ...(tetrahedra && { tetrahedra: tetrahedra.filter(isOwn) }),
    ...(restVolumes && { restVolumes: restVolumes.filter((_, at) => isOwn(tetrahedra?.[at])) }),
    bodies: scene.bodies?.map((body) => ({ ...body, listed: false })),
    ...(scene.grips && { grips: scene.grips.map(backAtItsBody) }),
  };
}
