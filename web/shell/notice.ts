// A message over the scene.

export interface Notice {
  tone: "error" | "info";
  /** Makes it a report, which keeps clear of the scene. */
  heading?: string;
  text: string;
  /** A list under the text. */
  points?: string[];
  /** From 0 to 1. Such a notice goes by itself, so it cannot be dismissed. */
  progress?: number;
  /** The first is the one to prefer. */
  actions?: { label: string; run(): void }[];
  /** The user will want to look at the picture as they read it, so it goes below. */
  isAboutPicture?: boolean;
  /** It explains a pause, so playing on or resetting dismisses it. */
  endsOnPlay?: boolean;
  /** Its Undo would take back later changes too, so the next one dismisses it. */
  endsOnChange?: boolean;
  /** The control that brought it about. A slider that moves on must not take its Undo away. */
  control?: string;
}
