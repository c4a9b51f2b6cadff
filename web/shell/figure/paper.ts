// A lab on paper. While the page is printed, a sheet that is composed afresh takes the lab's place.

import { html, nothing, render } from "lit";
import type { Playback } from "../../page/playback.ts";
import { titleOf } from "../../page/title.ts";
import { phrase } from "../../text/language.ts";
import type { Span } from "../../widgets/drawing.ts";
import { symbol } from "../../widgets/symbol.ts";
import type { Shell } from "../shell.ts";
import { themeColours } from "../styles.ts";
import { text } from "../text.ts";
import { isFlat, paintFigure } from "./figure.ts";
import { traceDiagram } from "./pictures.ts";
import { timeOf, valuesOf } from "./values.ts";

/** About 300 dots to the inch across a page. */
const pixelsAcross = 2100;

function spansView(spans: Span[]) {
  return spans.map(({ text, isSymbol, isBold }) =>
    isSymbol ? symbol(text) : isBold ? html`<b>${text}</b>` : text,
  );
}

function pictureOf(shell: Shell, playback: Playback): HTMLCanvasElement {
  const { stage, access } = shell;
  const open = shell.diagramInUse(playback);
  const diagram =
    open?.read() ?? (access.shows("trace", playback) ? traceDiagram(stage, playback) : undefined);
  const size = { width: 840, height: open ? 540 : isFlat(playback) ? 300 : 420 };
  const canvas = document.createElement("canvas");
  const figure = { stage, playback, diagram, size, hasScene: true, margin: 2 };
  paintFigure(canvas, pixelsAcross, { ...figure, theme: "light" });
  return canvas;
}

function sheetView(shell: Shell, playback: Playback) {
  const { access, frame } = shell;
  const hint = access.has("hint") && phrase(playback.experiment.built.outline.view?.hint);
  return html`
    <div class="paper-lab">
      <p class="paper-head"><b>${titleOf(playback)}</b><span>${spansView(timeOf(playback))}</span></p>
      ${hint ? html`<p><b>${text.tryThis()}</b> ${hint}</p>` : nothing}
      ${pictureOf(shell, playback)}
      <ul class="paper-values">${valuesOf(playback, access).map((spans) => html`<li>${spansView(spans)}</li>`)}</ul>
      ${frame.querySelector(".energy")?.cloneNode(true)}
    </div>
    ${shell.ask("paperView", playback)}`;
}

export class Paper {
  readonly #shell: Shell;
  #sheet: HTMLElement | undefined;
  #window: Window | null = null;

  constructor(shell: Shell) {
    this.#shell = shell;
  }

  /** Follows the printing of this window, and of no other. */
  watch(window: Window | null): void {
    for (const name of ["beforeprint", "afterprint"]) {
      this.#window?.removeEventListener(name, this);
      window?.addEventListener(name, this);
    }
    this.#window = window;
  }

  handleEvent({ type }: Event): void {
    const shell = this.#shell;
    const { playback } = shell;
    this.#sheet?.remove();
    this.#sheet = undefined;
    if (type === "afterprint" || !playback) return;
    // A lab that is out of sight has had no frames, so its readings may be old.
    shell.readLayout();
    shell.runFrame(0, 0);
    const sheet = Object.assign(document.createElement("div"), { className: "lab paper" });
    for (const [name, colour] of themeColours("light"))
      sheet.style.setProperty(`--${name}`, colour);
    render(sheetView(shell, playback), sheet);
    this.#sheet = shell.root.appendChild(sheet);
  }
}
