// The life of one element: loading, live attributes, and freeing the wasm's memory when it goes.
import { loadCore } from "../engine/core.ts";
import { LabError } from "../engine/errors.ts";
import { enter, leave, wake } from "../page/loop.ts";
import { Player } from "../page/player.ts";
import { decodeSettings } from "../scene/link.ts";
import { applyValues, type Recipe, type Settings } from "../scene/recipe.ts";
import { readOffer, readRecipe } from "./attributes.ts";
import { Bench, type BenchHost } from "./bench.ts";
import { adoptStyles } from "./styles.ts";

type Source = () => Promise<Recipe>;

export class Host implements BenchHost {
  readonly element: HTMLElement;
  readonly bench: Bench;
  onSetupChange: () => void = () => {};
  /** Of the latest load. A failure is also shown in place, so nobody has to catch it. */
  ready: Promise<void> = Promise.resolve();
  readonly #resizes = new ResizeObserver(wake);
  #present = false;
  #everPresent = false;
  /** Loads that wait for the element to be put in a page. */
  readonly #waiting: (() => void)[] = [];
  #loads = 0;
  #loading = false;
  /** The names that the `values` attribute last set. */
  #attributeNames: string[] = [];

  constructor(element: HTMLElement) {
    this.element = element;
    const root = element.attachShadow({ mode: "open" });
    adoptStyles(root);
    this.bench = new Bench(this, root);
    this.#loadAttributes(false);
  }

  get playing(): boolean {
    return !this.element.hasAttribute("paused");
  }

  setPlaying(playing: boolean): void {
    this.element.toggleAttribute("paused", !playing);
  }

  setupChanged(): void {
    this.onSetupChange();
  }

  connected(): void {
    if (this.#present) {
      this.bench.stage.palette.forget();
      this.bench.redraw();
      return;
    }
    const { bench, element } = this;
    if (!this.#everPresent && prefersStillness()) this.setPlaying(false);
    this.#present = this.#everPresent = true;
    bench.offer = readOffer(element);
    bench.render();
    enter(element, bench);
    for (const target of [element, bench.stage.scene.box, bench.stage.trace.box])
      this.#resizes.observe(target);
    for (const resume of this.#waiting.splice(0)) resume();
  }

  /** A move is a removal and an insertion, so the lab is freed only if it stays out. */
  disconnected(): void {
    queueMicrotask(() => {
      if (this.element.isConnected || !this.#present) return;
      this.#present = false;
      leave(this.element);
      this.#resizes.disconnect();
      const recipe = this.bench.recipe(true);
      this.bench.install(undefined);
      // Kept as plain data, in case it is put back.
      if (recipe && !this.#loading) this.load(async () => recipe);
    });
  }

  attributeChanged(name: string, before: string | null, value: string | null): void {
    const { bench } = this;
    if (name === "paused") {
      if ((before === null) === (value === null) || !bench.player) return;
      bench.playingChanged();
      bench.emitChange("paused", value !== null);
    } else if (name === "scene" || name === "src") {
      this.#loadAttributes(name === "scene" && value !== null && bench.player !== undefined);
    } else if (name === "values") {
      // Until the lab is first connected, the load that is waiting will read the attribute itself.
      if (this.#everPresent)
        this.ready = this.ready.catch(() => {}).then(() => this.#applyValues());
    } else {
      bench.offer = readOffer(this.element);
      if (bench.player && !this.#loading) this.#reportAll(bench.offer.problems(bench.player));
      if (bench.player) bench.setupChanged();
    }
  }

  async open(scene: unknown, settings: Settings = { values: new Map() }): Promise<boolean> {
    let opened = false;
    await this.load(
      async () => ({ ...settings, scene: await scene }),
      () => {
        opened = true;
        // The list of controls was for the scene that has gone.
        this.element.removeAttribute("controls");
        this.setPlaying(!prefersStillness());
      },
    ).catch(() => {});
    return opened;
  }

  /** Only the latest load takes effect. One that fails leaves the current scene running.
   * Unless `atOnce`, it waits until the element is in a page. */
  load(
    source: Source,
    accepted: (recipe: Recipe) => void = () => {},
    atOnce = false,
  ): Promise<void> {
    const ticket = ++this.#loads;
    const overtaken = () => ticket !== this.#loads;
    this.#loading = true;
    const run = async (): Promise<void> => {
      if (!atOnce) await this.#presence();
      if (overtaken()) return this.ready;
      try {
        const [core, recipe] = await Promise.all([loadCore(), source()]);
        if (!atOnce) await this.#presence();
        if (overtaken()) return await this.ready;
        const player = new Player(core, recipe);
        accepted(recipe);
        // A lab that is only being put back carries on as it was.
        if (player.experiment.setup.outline.view?.paused && recipe.state === undefined)
          this.setPlaying(false);
        this.#loading = false;
        this.#install(player);
      } catch (error) {
        if (overtaken()) return this.ready;
        this.#loading = false;
        this.bench.report(error);
        throw error;
      }
    };
    this.ready = run();
    this.ready.catch(() => {});
    return this.ready;
  }

  /** For the public calls that need a running lab. */
  requirePlayer(): Player {
    if (!this.bench.player)
      throw new LabError(
        "invalid-value",
        "this lab has no scene yet; put it in a page and await its ready promise",
      );
    return this.bench.player;
  }

  async #presence(): Promise<void> {
    while (!this.#present) await new Promise<void>((resolve) => this.#waiting.push(resolve));
  }

  #loadAttributes(byName: boolean): void {
    this.load(
      () => readRecipe(this.element, byName),
      (recipe) => {
        this.#attributeNames = [...recipe.values.keys()];
      },
    );
  }

  #install(player: Player): void {
    const { bench } = this;
    const replaces = bench.player !== undefined;
    bench.install(player);
    this.#reportAll([...player.problems, ...bench.offer.problems(player)]);
    if (replaces) bench.emitChange("scene", player.builtIn);
  }

  #reportAll(problems: unknown[]): void {
    for (const problem of problems) this.bench.report(problem);
  }

  async #applyValues(): Promise<void> {
    const { bench } = this;
    try {
      const settings = await decodeSettings(this.element.getAttribute("values") ?? "");
      const { player } = bench;
      // Values that were set just before a new scene are for that scene, which reads them itself.
      if (!player || this.#loading) return;
      // A name that has left the attribute goes back to the scene's own value.
      const dropped = this.#attributeNames.filter(
        (name) => !settings.values.has(name) && player.defaults.has(name),
      );
      const values = new Map([
        ...dropped.map((name): [string, string] => [name, String(player.defaults.get(name))]),
        ...settings.values,
      ]);
      this.#attributeNames = [...settings.values.keys()];
      if (bench.notice?.tone === "error" && !bench.notice.endsOnPlay) bench.notify(undefined);
      this.#reportAll([
        ...applyValues(player.experiment, values),
        ...player.applyDisplay(settings),
      ]);
      if (settings.state !== undefined)
        this.#install(
          new Player(player.lab.core, { ...player.recipe(false), state: settings.state }),
        );
      bench.setupChanged();
    } catch (error) {
      bench.report(error);
    }
  }
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
