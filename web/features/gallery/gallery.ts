// The page of scenes: the user's own, the built-in ones by course, and the worksheets.
import { html, nothing } from "lit";
import { builtInScene } from "../../scene/built-in.ts";
import type { Context } from "../../shell/feature.ts";
import { sourceOf } from "../../shell/load-task.ts";
import { phrase } from "../../text/language.ts";
import { icon } from "../../widgets/icons.ts";
import { singleClick } from "../../widgets/single-click.ts";
import { groups, topicsOf } from "./groups.ts";
import { matcher } from "./search.ts";
import { text } from "./text.ts";
import { Thumbnail } from "./thumbnail.ts";

interface Card {
  title: string;
  /** The built-in scene in its picture. */
  scene: string;
  /** Only a worksheet has one. */
  summary?: string;
  /** What else a search looks in. */
  about?: (string | undefined)[];
  open(): void;
}

interface Section {
  heading: string;
  help?: string;
  cards: Card[];
}

export class Gallery {
  readonly #context: Context;
  readonly #thumbnails = new Map<string, Thumbnail>();
  #typed = "";
  #wasClicked = false;

  constructor(context: Context) {
    this.#context = context;
    // The second click of a double click would land on whatever the gallery had covered.
    const swallow = (event: MouseEvent) => {
      if (event.detail < 2) this.#wasClicked = context.drawer === "scenes";
      else if (this.#wasClicked && context.drawer !== "scenes") {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    for (const type of ["mousedown", "click", "dblclick"] as const)
      context.frame.addEventListener(type, swallow, { capture: true });
  }

  view() {
    const context = this.#context;
    const matches = matcher(this.#typed);
    const sections = this.#sections()
      .map((section) => ({
        ...section,
        cards: section.cards.filter(({ title, scene, summary, about = [] }) => {
          // In English too, which a lecturer's notes may use.
          const words = [title, summary, ...about];
          return matches(scene, section.heading, ...words, ...words.map(phrase));
        }),
      }))
      .filter(({ cards }) => cards.length > 0);
    const own = context.ask("ownScenesView", matches);
    const cards = sections.flatMap((section) => section.cards);
    const type = ({ target }: Event) => {
      this.#typed = (target as HTMLInputElement).value;
      context.update();
    };
    const keyDown = (event: KeyboardEvent) => {
      if (event.isComposing || !this.#typed) return;
      // The first Escape only empties the box.
      if (event.key === "Escape") event.stopPropagation();
      if (event.key === "Enter")
        (cards.find(({ title }) => matches(title, phrase(title))) ?? cards[0])?.open();
    };
    const goTo = (index: number) => () => {
      const heading = context.root.getElementById(`course-${index}`);
      const body = heading?.closest(".drawer-body");
      heading?.focus({ preventScroll: true });
      // Not scrollIntoView, which would move a host page as well.
      if (heading && body) body.scrollTop = heading.offsetTop;
    };
    return html`
      <div class="finder">
        <label class="search">${icon("search")}<input type="search" aria-label=${text.search()} placeholder=${text.search()} @input=${type} @keydown=${keyDown}></label>
        <div class="courses" role="group" aria-label=${text.courses()}>
          ${sections.map(({ heading }, index) => html`<button class="plain" @click=${goTo(index)}>${heading}</button>`)}
        </div>
      </div>
      <p class=${cards.length + own.length > 0 ? "unseen" : "aside"} role="status">${
        cards.length + own.length === 0
          ? text.nothingFound({ words: this.#typed.trim() })
          : this.#typed && cards.length > 0
            ? text.found({ count: cards.length })
            : nothing
      }</p>
      ${own.length > 0 ? html`<section class="scene-group">${own}</section>` : nothing}
      ${sections.map(
        ({ heading, help, cards }, index) => html`
          <section class="scene-group">
            <h3 id="course-${index}" tabindex="-1">${heading}</h3>
            ${help ? html`<p class="aside">${help}</p>` : nothing}
            <ul class="gallery">${cards.map((card) => this.#cardView(card))}</ul>
          </section>`,
      )}`;
  }

  #sections(): Section[] {
    const context = this.#context;
    const card = (scene: string): Card => {
      const { title = scene, description, view } = builtInScene(scene);
      const about = [description, view?.hint, ...(topicsOf[scene] ?? []).map((topic) => topic())];
      return { title, scene, about, open: () => context.host.open(sourceOf(scene)) };
    };
    return [
      ...groups.map(({ heading, names }) => ({ heading: heading(), cards: names.map(card) })),
      {
        heading: text.worksheets(),
        help: text.worksheetsHelp(),
        cards: context.ask("worksheets").flat(),
      },
    ];
  }

  #cardView({ title, scene, summary, open }: Card) {
    const key = summary ? `${scene} ${title}` : scene;
    const thumbnail = this.#thumbnails.get(key) ?? new Thumbnail(scene);
    this.#thumbnails.set(key, thumbnail);
    return html`
      <li>
        <button class=${summary ? "library-entry" : ""} data-scene=${summary ? nothing : scene}
          aria-current=${!summary && this.#context.playback?.builtIn === scene} @click=${singleClick(open)}>
          <span class="window">${thumbnail.picture.box}</span>
          <span class="caption"><b>${phrase(title)}</b>${summary ? html`<span>${phrase(summary)}</span>` : nothing}</span>
        </button>
      </li>`;
  }

  /** Works on one picture that is out of date, those in view first, and asks for another frame. */
  draw(): void {
    const { drawer, playback, stage } = this.#context;
    if (drawer !== "scenes" || !playback) return;
    const { colours } = stage.look;
    const stale = [...this.#thumbnails.values()].filter(
      (each) => each.picture.box.isConnected && each.isStale(colours),
    );
    const next = stale.find((each) => each.isNearView) ?? stale[0];
    next?.work(playback.core, colours);
    if (next) this.#context.redraw();
  }

  close(): void {
    if (this.#context.drawer !== "scenes") this.#typed = "";
    for (const thumbnail of this.#thumbnails.values()) thumbnail.stop();
  }
}
