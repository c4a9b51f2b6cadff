// The public interface of <spring-lab>. The build ships this file as its types.
import type { ControlValue, ErrorCode, Reference, Scene, Simulation } from "./api.js";

export interface SpringLabMembers {
  /** Settles when the latest scene has loaded, or has failed to. */
  readonly ready: Promise<void>;
  /** Undefined until a scene has loaded. Each scene has its own. */
  readonly simulation: Simulation | undefined;
  play(): void;
  pause(): void;
  reset(): void;
  /** Opens a built-in scene, by name, or a scene object. A failure keeps the current one. */
  load(scene: string | Scene): Promise<void>;
  /** A link to this set-up. With `state`, it starts from the current moment. */
  link(options?: { state?: boolean }): Promise<string>;
  /** The centre of a node, in client coordinates. */
  nodePoint(node: Reference): { x: number; y: number };
}

export interface SpringLabEventMap extends Omit<HTMLElementEventMap, "change" | "error"> {
  change: SpringLabChangeEvent;
  answer: SpringLabAnswerEvent;
  error: SpringLabErrorEvent;
}

type Listen<Options> = <Name extends keyof SpringLabEventMap>(
  name: Name,
  listener: (this: SpringLabElement, event: SpringLabEventMap[Name]) => unknown,
  options?: boolean | Options,
) => void;

/** Its own events come first, so that they are chosen before those of any element. */
export type SpringLabElement = {
  addEventListener: Listen<AddEventListenerOptions>;
  removeEventListener: Listen<EventListenerOptions>;
} & HTMLElement &
  SpringLabMembers;

/** The "change" event. `name` is a control's, or "paused", or "scene". */
export type SpringLabChangeEvent = CustomEvent<{ name: string; value: ControlValue | undefined }>;

/** The "answer" event of a worksheet. `given` is a choice's index; words have no `right`. */
export type SpringLabAnswerEvent = CustomEvent<{
  id: string;
  given: string | number;
  right: boolean | undefined;
  score: number;
  outOf: number;
}>;

/** The "error" event. */
export type SpringLabErrorEvent = CustomEvent<{ code: ErrorCode; message: string }>;

declare global {
  interface HTMLElementTagNameMap {
    "spring-lab": SpringLabElement;
  }
}
