// <spring-lab>: its public members, and nothing else.
import type { Reference, Scene, Simulation } from "../api.js";
import type { SpringLabMembers } from "../element.js";
import { LabError } from "../engine/errors.ts";
import type { Point } from "../engine/view.ts";
import { ownsPage } from "../page/origin.ts";
import { tagName } from "./attributes.ts";
import type { Feature } from "./feature.ts";
import { sourceOf } from "./load-task.ts";
import { Loader } from "./loader.ts";
import { showStartFailure } from "./start-failure.ts";

type MakeLoader = (element: HTMLElement) => Loader;

/**
 * An element can be defined only once. So the player leaves a function under this key, by which the
 * full script takes its labs over.
 */
const takeOver = Symbol.for("springlab.takeOver 1");
type Definition = CustomElementConstructor & { [takeOver]?: (make: MakeLoader) => void };

let makeLoader: MakeLoader;
let loaderOf: (element: SpringLab) => Loader;
let replaceLoader: (element: SpringLab) => void;
const made = new Set<WeakRef<SpringLab>>();

/** The error still reaches the console. */
function starting<T>(element: HTMLElement, start: () => T): T {
  try {
    return start();
  } catch (error) {
    showStartFailure(element);
    // The parser puts a plain element in the place of one whose constructor throws.
    setTimeout(() =>
      document.querySelectorAll<HTMLElement>(`${tagName}:not(:defined)`).forEach(showStartFailure),
    );
    throw error;
  }
}

export function defineLab(features: readonly Feature[], { isFull = false } = {}): void {
  makeLoader = (element) => starting(element, () => new Loader(element, features));
  const defined: Definition | undefined = customElements.get(tagName);
  if (defined) {
    if (isFull) defined[takeOver]?.(makeLoader);
    return;
  }
  const definition: Definition = SpringLab;
  if (!isFull)
    definition[takeOver] = (make) => {
      delete definition[takeOver];
      makeLoader = make;
      for (const lab of [...made].flatMap((each) => each.deref() ?? [])) replaceLoader(lab);
      made.clear();
    };
  customElements.define(tagName, definition);
  const own = ownsPage ? document.querySelector(tagName) : null;
  if (own instanceof SpringLab) loaderOf(own).shell.tell("takePage");
}

/** Gives a lab a frame, though it may be out of sight. Until then its instrument has no height. */
export function drawNow(element: HTMLElement): void {
  if (!(element instanceof SpringLab)) return;
  const { shell } = loaderOf(element);
  shell.readLayout();
  shell.runFrame(0, 0);
}

class SpringLab extends HTMLElement implements SpringLabMembers {
  static observedAttributes = ["scene", "src", "values", "controls", "panels", "paused", "student"];

  static {
    loaderOf = (element) => element.#loader;
    replaceLoader = (element) =>
      element.#loader.handOver(() => (element.#loader = makeLoader(element)));
  }

  #loader = makeLoader(this);

  constructor() {
    super();
    if (takeOver in SpringLab) made.add(new WeakRef(this));
  }

  connectedCallback(): void {
    starting(this, () => this.#loader.connected());
  }

  disconnectedCallback(): void {
    this.#loader.disconnected();
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null): void {
    this.#loader.attributeChanged(name, before, value);
  }

  get ready(): Promise<void> {
    return this.#loader.ready;
  }

  get simulation(): Simulation | undefined {
    return this.#loader.shell.playback?.simulation;
  }

  play(): void {
    this.#loader.setPlaying(true);
  }

  pause(): void {
    this.#loader.setPlaying(false);
  }

  reset(): void {
    this.simulation?.reset();
  }

  load(scene: string | Scene): Promise<void> {
    return this.#loader.load(sourceOf(scene), { atOnce: true });
  }

  async link({ state = false } = {}): Promise<string> {
    if (!this.#loader.shell.playback) await this.ready;
    this.#loader.requirePlayback();
    const link = await this.#loader.shell.link(state);
    if (link.startsWith("#"))
      throw new LabError(
        "unsupported",
        'a link needs a hosted lab; name its index.html in <link rel="springlab" href="...">',
      );
    return link;
  }

  nodePoint(node: Reference): Point {
    const playback = this.#loader.requirePlayback();
    const { stage } = this.#loader.shell;
    const index = playback.experiment.built.nodes.find(node, "node", "invalid-value");
    return stage.scene.toClient(stage.current(playback).pointOf(index));
  }
}
