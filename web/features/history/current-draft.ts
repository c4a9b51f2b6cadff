// The user's own scenes: keeping them, listing them, and saying where one has gone.

import { html, nothing } from "lit";
import { runSliced } from "../../page/sliced-work.ts";
import { titleOf } from "../../page/title.ts";
import { sceneText } from "../../scene/file.ts";
import { opening } from "../../scene/opening.ts";
import { savedScene } from "../../scene/saving.ts";
import type { Setup } from "../../scene/setup.ts";
import type { Context } from "../../shell/feature.ts";
import { phrase } from "../../text/language.ts";
import { formatDate } from "../../text/numbers.ts";
import { download, fileName } from "../../widgets/download.ts";
import { icon } from "../../widgets/icons.ts";
import { type Draft, Drafts } from "./drafts.ts";
import { toStored } from "./storage.ts";
import { text } from "./text.ts";

/** Changes come in bursts while a slider moves. */
const quietMilliseconds = 250;

function isSame(a: Setup, b: Setup): boolean {
  const rest = (setup: Setup) =>
    JSON.stringify(toStored({ ...setup, scene: 0, state: 0, table: undefined }));
  return a.scene === b.scene && a.state === b.state && a.table === b.table && rest(a) === rest(b);
}

export class CurrentDraft {
  readonly drafts = new Drafts();
  /** The one that the lab is showing. */
  current: Draft | undefined;
  readonly #context: Context;
  /** The draft that another scene has taken the place of. */
  #left: Draft | undefined;
  #toDelete: string | undefined;
  /** The scene is the user's own even with nothing to undo. */
  #adopted = false;
  /** What the lab was when it was last kept, or opened as a draft. */
  #kept: Setup | undefined;
  #timer: number | undefined;

  constructor(context: Context) {
    this.#context = context;
    this.drafts.onSettled = () => context.update();
  }

  /** Makes the lab's scene a draft, though it has not been edited. */
  adopt(): void {
    this.#adopted = true;
    this.keep();
  }

  keepSoon(): void {
    clearTimeout(this.#timer);
    if (this.current) this.#timer = setTimeout(() => this.keep(), quietMilliseconds);
  }

  /** Brings the draft up to date with the lab. */
  keep(): void {
    const { playback } = this.#context;
    const setup = this.#setup();
    const last = this.current;
    if (!playback || !setup) return;
    const edited = this.#context.ask("hasEdits").includes(true);
    if (!edited && !this.#adopted) {
      if (last) this.drafts.remove(last);
      this.current = this.#kept = undefined;
    } else if (!this.#kept || !isSame(this.#kept, setup)) {
      const imported = !edited && (!last || last.imported === true);
      this.current = this.drafts.save(last, titleOf(playback), setup, imported);
      this.#kept = setup;
    }
    if (last !== this.current) this.#context.update();
  }

  /** Another scene is about to take the lab. */
  leave(): void {
    this.keep();
    const unsaved = this.#left && !this.drafts.isKept(this.#left) ? this.#left : undefined;
    // One that came from a file is still in that file.
    this.#left = this.current && !this.current.imported ? this.current : unsaved;
    this.current = this.#kept = undefined;
    this.#adopted = false;
  }

  /** The lab has just loaded this draft. */
  resume(draft: Draft): void {
    const context = this.#context;
    this.current = draft;
    this.#adopted = true;
    this.#kept = this.#setup();
    if (this.#left?.id === draft.id) this.#left = undefined;
    if (context.access.has("edit") && !draft.imported) context.showDrawer("edit");
    context.update();
  }

  reminderView() {
    const { current, drafts } = this;
    if (current && drafts.lasting && !drafts.isKept(current))
      return html`
        <div class="notice error reminder" role="alert">
          <p>${text.notKept()}</p>
          ${this.#saveButton(current)}
        </div>`;
    const draft = this.#left;
    if (!draft) return nothing;
    const dismiss = () => {
      this.#left = undefined;
      this.#context.stage.scene.box.focus({ preventScroll: true });
      this.#context.update();
    };
    const kept = drafts.isKept(draft) && this.#context.access.has("scenes");
    return html`
      <div class="notice reminder" role="status">
        <p>${(kept ? text.kept : text.unsaved)(draft)}</p>
        <button class="plain" @click=${() => this.#open(draft)}>${text.goBack()}</button>
        ${this.#saveButton(draft)}
        <button class="dismiss" aria-label=${text.dismiss()} @click=${dismiss}>${icon("close")}</button>
      </div>`;
  }

  listView(matches: (title: string) => boolean) {
    const all = this.drafts.all.filter(({ title }) => matches(title) || matches(phrase(title)));
    if (all.length === 0) return undefined;
    return html`
      <h3>${text.yours()}</h3>
      <p class="aside">${text.mayBeCleared()}</p>
      <ul class="drafts">${all.map((draft) => this.#entryView(draft))}</ul>`;
  }

  /** Whether it is playing belongs to a visit, not to a draft. */
  #setup(): Setup | undefined {
    const setup = this.#context.setup(false);
    return setup && { ...setup, paused: undefined };
  }

  #saveButton(draft: Draft) {
    return html`<button class="plain" @click=${() => this.#saveFile(draft)}>${text.save()}</button>`;
  }

  /** Deleting takes a second press somewhere else, since it cannot be undone. */
  #entryView(draft: Draft) {
    const asking = this.#toDelete === draft.id;
    const ask = () => {
      this.#toDelete = asking ? undefined : draft.id;
      this.#context.update();
    };
    return html`
      <li>
        <button class="option" aria-current=${draft.id === this.current?.id} @click=${() => this.#open(draft)}>
          <b>${phrase(draft.title)}</b><span>${formatDate(draft.saved)}</span>
        </button>
        <button class="dismiss" aria-label=${text.saveNamed(draft)} title=${text.save()} @click=${() => this.#saveFile(draft)}>${icon("save")}</button>
        <button class="dismiss" aria-label=${text.deleteNamed(draft)} title=${text.delete()} aria-expanded=${asking} @click=${ask}>${icon("delete")}</button>
        ${
          asking
            ? html`<div class="actions">
                <button class="plain danger" @click=${() => this.#delete(draft)}>${text.deleteForGood()}</button>
                <button class="plain" @click=${ask}>${text.keep()}</button>
              </div>`
            : nothing
        }
      </li>`;
  }

  async #open(draft: Draft): Promise<void> {
    const context = this.#context;
    // Opening it again would lose what can be undone.
    if (draft.id === this.current?.id) {
      context.showDrawer("edit");
      return;
    }
    await context.host.open(({ signal }) => this.drafts.read(draft, signal), {
      installed: () => this.resume(draft),
    });
  }

  async #saveFile({ id }: Draft): Promise<void> {
    const context = this.#context;
    this.keep();
    const draft = this.drafts.find(id);
    if (!draft || !context.playback) return;
    const { core } = context.playback;
    try {
      const setup = await this.drafts.read(draft);
      const { experiment } = await runSliced(opening(core, setup));
      const json = sceneText(savedScene(experiment, setup, false));
      if (experiment.start.changed) context.notify({ tone: "info", text: text.savedChanged() });
      experiment.dispose();
      download(fileName(draft.title, "json"), new Blob([json], { type: "application/json" }));
    } catch (error) {
      context.report(error);
    }
  }

  #delete(draft: Draft): void {
    this.drafts.remove(draft);
    if (this.#left?.id === draft.id) this.#left = undefined;
    // It stays on screen, and is a draft again only if it is changed.
    if (this.current?.id === draft.id) this.current = undefined;
    this.#context.update();
  }
}
