// A lab as someone set it up. The address, links, drafts, files, embeds, Back and Undo all carry one.
import type { InstrumentView, MeasureSettings } from "../api.js";
import { type DataSetup, tableSize } from "./data.ts";

/** What the `values` attribute can hold of a model and its start. Each is checked when it is used. */
export interface Changes {
  /** Control values, as text, in the order that they were set. */
  readonly values: ReadonlyMap<string, string>;
  /** The nodes that were pinned, or freed, by hand. */
  readonly pins?: readonly number[];
  /** Takes the place of the scene's own start. */
  readonly state?: unknown;
  /** The springs that were cut before the run. */
  readonly cuts?: readonly number[];
}

/** All that decides the motion. */
export interface Design extends Changes {
  /** A built-in name, or a scene that has yet to be checked. */
  readonly scene: unknown;
  /** Whose own values a worksheet's scene has. They are worked out from this, and never written. */
  readonly student?: string;
}

/** How it is shown, where that differs from the scene's own way. */
export interface Display {
  /** The names of the two quantities in the trace. */
  readonly trace?: readonly string[];
  readonly speed?: string;
  /** Yaw, pitch, zoom and pan. */
  readonly camera?: readonly number[];
  readonly surface?: boolean;
  readonly paused?: boolean;
  /** The one that is open. */
  readonly instrument?: InstrumentView["instrument"] | "none";
  readonly measure?: MeasureSettings;
}

export type Settings = Changes & Display & DataSetup;

export interface Setup extends Design, Display, DataSetup {
  /** Which are offered; all if left out. */
  readonly controls?: readonly string[];
  readonly panels?: readonly string[];
  /** If one was chosen, rather than taken from the page or the browser. */
  readonly language?: string;
  /** What a lecturer has chosen for students, under Share, where it differs from the usual. */
  readonly ticks?: Readonly<Record<string, boolean>>;
}

export function splitNames(list: string): string[] {
  return list.split(/[\s,;]+/).filter(Boolean);
}

/** About how many nodes, springs and faces it lists, which decides what it costs to write out. */
export function listedCount(design: Design & DataSetup): number {
  const lengths = (holder: unknown) =>
    Object.values(typeof holder === "object" ? (holder ?? {}) : {}).reduce(
      (sum: number, field) => sum + (Array.isArray(field) ? field.length : 0),
      0,
    );
  return lengths(design.scene) + lengths(design.state) / 6 + tableSize(design) / 40;
}
