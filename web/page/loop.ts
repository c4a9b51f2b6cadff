// The one frame loop. It runs only while some lab that can be seen has something to do.
import type { Size } from "../engine/view.ts";
import { trimSurface } from "./surface.ts";

export interface Performer {
  readonly running: boolean;
  /** It has changed since it was last drawn. */
  readonly dirty: boolean;
  /** Reads the layout, and returns the device pixels of its largest picture. */
  readLayout(): Size;
  /** `seconds` have passed, and it may spend `budget` milliseconds on stepping. */
  perform(seconds: number, budget: number): void;
}

const performers = new Map<Element, Performer>();
const onScreen = new Set<Element>();
let observer: IntersectionObserver | undefined;
let requested = false;
let lastFrame: number | undefined;

// A slide show keeps the next slide on screen but transparent. No event says when that changes,
// so such a lab is looked at now and then.
const veilMilliseconds = 200;
let veilTimer: number | undefined;

function isUnveiled(element: Element): boolean {
  return element.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true;
}

function frame(time: number): void {
  requested = false;
  const seconds = lastFrame === undefined ? 0 : Math.max(time - lastFrame, 0) / 1000;
  const visible = [...onScreen]
    .filter(isUnveiled)
    .flatMap((element) => performers.get(element) ?? []);
  clearTimeout(veilTimer);
  if (visible.length < onScreen.size) veilTimer = setTimeout(wake, veilMilliseconds);
  const running = visible.filter((performer) => performer.running).length;
  lastFrame = running > 0 ? time : undefined;
  if (running > 0) wake();

  // All reading comes before any writing, so that the page is laid out once.
  trimSurface(visible.map((performer) => performer.readLayout()));
  const budget = Math.min(Math.max(600 * seconds, 10), 30) / Math.max(running, 1);
  for (const performer of visible) {
    if (performer.running || performer.dirty) performer.perform(seconds, budget);
  }
}

export function wake(): void {
  if (requested) return;
  requested = true;
  requestAnimationFrame(frame);
}

function watchPage(): IntersectionObserver {
  document.addEventListener("visibilitychange", () => {
    lastFrame = undefined;
  });
  // A slide show rescales on this event, and a transform changes no element's own size.
  addEventListener("resize", wake);
  return new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      onScreen[isIntersecting && performers.has(target) ? "add" : "delete"](target);
    }
    wake();
  });
}

export function enter(element: Element, performer: Performer): void {
  performers.set(element, performer);
  observer ??= watchPage();
  observer.observe(element);
}

export function leave(element: Element): void {
  onScreen.delete(element);
  performers.delete(element);
  observer?.unobserve(element);
}
