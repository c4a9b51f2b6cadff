// A panel is a part of the lab that the `panels` attribute can name.

import { mayShow } from "../page/hidden-values.ts";
import type { Playback } from "../page/playback.ts";
import { text } from "./text.ts";

/** What opens beside the scene, from a button in the header. */
export interface Drawer {
  icon: unknown;
  /** The panel's label, if left out. */
  title?(): string;
  view(playback: Playback): unknown;
  /** Whether there is anything to open, where the panel is offered. */
  isAvailable?(playback: Playback): boolean;
  /** Whether the trace makes way for it. */
  replacesTrace?(playback: Playback): boolean;
  /** It is opened from somewhere else, and not from the header. */
  hasNoButton?: boolean;
  /** Its button is never put away in the top bar's menu. */
  staysInView?: boolean;
  /** It takes the whole lab below the top bar, and the run waits until it closes. */
  fillsLab?: boolean;
  /** Its button comes first. */
  leads?: boolean;
  /** It leaves no room for the controls beside the scene. */
  isWide?: boolean;
  /** It shows what the controls do, so on a phone they stay in sight above it. */
  needsControls?: boolean;
  /** It concerns the page, so it needs no scene that it suits. */
  isOfPage?: boolean;
  /** It closes when another scene opens. */
  isOfOneScene?: boolean;
  /** It may hold nothing that takes the focus, so it must itself, to scroll by key. */
  isText?: boolean;
  /** It explains what the scene shows. */
  explains?: boolean;
}

export interface Panel {
  name: string;
  label(): string;
  /** Whether it means something for this scene. */
  suits?(playback: Playback): boolean;
  /** Whether a lab that lists no panels has it. */
  isUsual?(lab: { ownsPage: boolean; listsControls: boolean }): boolean;
  /** Whether an embed has it until a lecturer says otherwise. */
  isForEmbeds?(playback: Playback): boolean;
  drawer?: Drawer;
}

/** The shell's own, and so all that the player has. */
export const basicPanels: Panel[] = [
  { name: "hint", label: text.hintPanel },
  { name: "playback", label: text.playbackPanel },
  { name: "trace", label: text.tracePanel, suits: ({ experiment }) => !!experiment.built.trace },
  {
    name: "energy",
    label: text.energyPanel,
    suits: ({ experiment }) => mayShow(experiment.built, "energy"),
  },
];
