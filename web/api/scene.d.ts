import type { Body } from "./bodies.js";
import type { SceneData } from "./data.js";
import type { Driver, Grip } from "./drivers.js";
import type { Collisions, Disorder, Membrane, SceneNode, SceneSpring } from "./mechanics.js";
import type { Solver } from "./solver.js";
import type { Obstacle, Walls, Wind } from "./surroundings.js";
import type { ControlValue, Reference, Vector } from "./values.js";
import type { SceneView } from "./view.js";
import type { Worksheet } from "./worksheet.js";

export interface SceneControl {
  name: string;
  property: string;
  target?: Reference | Reference[];
  label?: string;
  symbol?: string;
  min?: number;
  max?: number;
  step?: number;
  scale?: "linear" | "log";
  /** The page keeps the value from students, and lets them check an answer. */
  hidden?: boolean;
  /** For the property "preset": the values that each option gives to other controls. */
  options?: Record<string, Record<string, ControlValue>>;
}

export interface Scene {
  $schema?: string;
  version: 1;
  dimensions: 1 | 2 | 3;
  title?: string;
  description?: string;
  time?: number;
  gravity?: Vector;
  airDrag?: number;
  /** c in the force −c‖v‖v on each free node. */
  quadraticDrag?: number;
  nodes?: SceneNode[];
  springs?: SceneSpring[];
  faces?: number[][];
  /** Four node indices each. */
  tetrahedra?: number[][];
  /** The signed volume V₀ of each of `tetrahedra`. By default it is the one that it starts with. */
  restVolumes?: number[];
  /** K in the energy ½K(V − V₀)²/|V₀| of each tetrahedron, in pascals. */
  volumeStiffness?: number;
  walls?: Walls;
  obstacles?: Obstacle[];
  collisions?: Collisions;
  wind?: Wind;
  drivers?: Driver[];
  grips?: Grip[];
  membranes?: Membrane[];
  disorder?: Disorder;
  solver?: Solver;
  bodies?: Body[];
  controls?: SceneControl[];
  view?: SceneView;
  data?: SceneData;
  worksheet?: Worksheet;
}
