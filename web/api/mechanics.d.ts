import type { Reference, Vector } from "./values.js";

export interface SceneNode {
  id?: string;
  group?: string;
  position: Vector;
  velocity?: Vector;
  mass?: number;
  pinned?: boolean;
  width?: number;
  /** In 2D and 3D. Walls, obstacles and, with `collisions`, other parts meet its surface. */
  radius?: number;
  /** A direction: the node slides on that line through its start. */
  guide?: Vector;
  /** Newtons. It opposes the velocity, and holds the node while the other forces sum to less. */
  dryFriction?: number;
  /** b in the force −b·v on this node alone: a dashpot to the ground. */
  drag?: number;
}

export interface SceneSpring {
  id?: string;
  group?: string;
  from: Reference;
  to: Reference;
  /** Only a rigid spring may leave it out. */
  stiffness?: number;
  restLength?: number;
  damping?: number;
  enabled?: boolean;
  /** It breaks when stretch/restLength passes this. By default it never does. */
  breakStrain?: number;
  /** It keeps `restLength` exactly, as a rod does. */
  rigid?: boolean;
  /** It pulls but never pushes, as a rope or bungee does. */
  slack?: boolean;
  /** In 2D, with `collisions`: nodes cannot cross it. */
  solid?: boolean;
  /** α in the tension k·s + α·s² + β·s³, where s is the stretch. */
  quadratic?: number;
  /** β in the same. */
  cubic?: number;
}

/** Makes the scene's parts collide with each other. */
export interface Collisions {
  restitution?: number;
  friction?: number;
  /** The gap that faces and solid springs keep. By default it follows from the mesh. */
  thickness?: number;
  /** False keeps these settings for a control that turns collisions on. */
  enabled?: boolean;
}

/** Scatters each spring's `breakStrain` by a factor that is uniform in 1 ± `amount`. */
export interface Disorder {
  /** From 0 to 1. */
  amount: number;
  seed?: number;
}

/** A closed cell in 2D. It bursts when a spring of its loop breaks. */
export interface Membrane {
  id?: string;
  /** The loop, in order: at least three nodes, each of which a spring must join to the next. */
  nodes: Reference[];
  /** B in ½B∫κ² ds, in N·m². */
  bendingStiffness: number;
  /** K in ½K(A − A₀)²/A₀, in N/m. */
  areaStiffness: number;
  /** A₀. By default, the area at the start. */
  restArea?: number;
}
