// What a part of a scene tells the code that checks, builds, saves and prunes scenes.
import type * as v from "valibot";
import type { Reference, Scene, SceneControl } from "../../api.js";
import type { Core } from "../../engine/core.ts";
import type { Lab, Moment } from "../../engine/lab.ts";
import type { Property } from "../../engine/properties.ts";
import type { Contents } from "../bodies.ts";
import type { Format } from "../fields.ts";
import type { NameIndex } from "../name-index.ts";
import type { Work } from "../work.ts";

type EntryOf<Key extends keyof Scene> = Required<Scene>[Key] extends (infer Entry)[]
  ? Entry
  : never;

/** The lists whose entries have ids, so that a control or the editor can name one. */
export type ListName = {
  [Key in keyof Scene]-?: [EntryOf<Key>] extends [never]
    ? never
    : "id" extends keyof EntryOf<Key>
      ? Key
      : never;
}[keyof Scene];

/** A lab, with what only the scene knows of it. */
export interface Assembly extends Record<Exclude<ListName, "bodies">, NameIndex> {
  lab: Lab;
  /** The scene without its nodes and springs, whose numbers now live in the lab alone. */
  outline: Scene;
  /** Each spring's two nodes, in turn. */
  ends: Int32Array;
}

/** One moment of a run, as a link holds it. */
export interface State {
  time: number;
  positions: number[];
  velocities: number[];
  /** Of the drivers, which move on when a frequency is changed in mid-run. */
  phases?: number[];
  /** The same for each obstacle, if any press has a phase. */
  pressPhases?: number[];
}

interface Common<Value> {
  key: keyof Scene;
  /** Puts it into the lab. `contents` has what the bodies have made too. */
  add?(assembly: Assembly, contents: Contents): void;
  /** As the run and the controls have left it. `own` is a copy of the outline's. */
  save?(assembly: Assembly, own: Value | undefined, moment: Moment): Value | undefined;
}

/** A field of a scene that is no list of entries, such as the walls. */
export interface Section<Value = unknown> extends Common<Value> {
  schema(format: Format): v.GenericSchema<unknown, Value>;
  /** Those that a control may set only in a scene that has this section. */
  properties?: readonly string[];
  /** Whether it stays in a scene that has been pruned. */
  staysIn?(scene: Scene): boolean;
}

/** Gives undefined for a node that has gone. */
export type Rename = (node: Reference) => Reference | undefined;

export interface List<Entry = unknown> extends Common<Entry[]> {
  entry(format: Format): v.GenericSchema<unknown, Entry>;
  most(core: Core): number;
  /** In place of `add`, for a list so long that it is checked and added in slices. */
  long?: { share: number; adding(assembly: Assembly, contents: Contents): Work };
  /** What the core calls one entry, if controls can set its properties. */
  owner?: Property["owner"];
  /** The entry with its references to nodes renamed, or undefined if it has lost what it needs. */
  withNodes?(entry: Entry, rename: Rename): Entry | undefined;
  /** Whether an entry goes along when all its nodes are copied. */
  isCopied?: true;
  /** An earlier list, for each of whose entries it has a number. They go and are copied together. */
  beside?: keyof Scene;
  /** A test of what else an entry needs in a scene whose earlier lists have been pruned. */
  supportIn?(scene: Scene): { holds(entry: Entry): boolean };
  /** The indices of the entries that the run has broken. */
  broken?(assembly: Assembly): number[];
  /** The entries of a scene that is to start from this state. */
  resume?(entries: Entry[], state: State, scene: Scene): Entry[];
  /** For a scene that has some entries, and names no controls. */
  defaultControls?(): SceneControl[];
  /** Refuses a control, at the path `field`, that cannot set this property of these entries. */
  checkControl?(property: string, targets: Entry[], field: string, dimensions: number): void;
  /** Where the choices of a property depend on the entry. Those that it offers are neighbours. */
  offers?(property: string, entry: Entry, choice: string): boolean;
  /** Where the unit of a property depends on the entry. */
  unitOf?(property: string, entry: Entry): string | undefined;
}

export type Part = Section | List;

/** For `withNodes`, where an entry needs every one of these nodes. */
export function renameAll<R extends Reference>(nodes: R[], rename: Rename): R[] | undefined {
  const renamed = nodes.map((node) => rename(node));
  return renamed.includes(undefined) ? undefined : (renamed as R[]);
}
