// The user's own scenes: keeping them, listing them, and saying where one has gone.
import { html, nothing } from "lit";
import type { Session } from "../../edit/session.ts";
import { type Draft, Drafts } from "../../page/drafts.ts";
import type { Bench } from "../bench.ts";
import { icon } from "../icons.ts";
import { titleOf } from "../layout.ts";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Shelf {
  readonly drafts = new Drafts();
  readonly #bench: Bench;
  /** The draft that another scene has taken the place of. */
  #left: Draft | undefined;
  #toDelete: string | undefined;
  /** The scene was a draft when it was opened, so it is one with nothing left to undo too. */
  #reopened = false;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  keep(session: Session): void {
    const { drafts } = this;
    const { player, offer } = this.#bench;
    const before = drafts.current;
    if (!session.edited && !this.#reopened) {
      if (before) drafts.remove(before);
      return;
    }
    if (!player) return;
    const wasStored = !before || drafts.isStored(before);
    const draft = drafts.save(titleOf(player), { ...session.recipe, panels: offer.panels });
    if (drafts.lasting && wasStored && !drafts.isStored(draft))
      this.#bench.notify({
        tone: "error",
        text: "This browser will not keep your work over a reload: its storage is full or switched off. Save it as a file, under Share.",
      });
  }

  /** Another scene is about to take the lab. */
  leave(): void {
    const unsaved = this.#left && !this.drafts.isStored(this.#left) ? this.#left : undefined;
    this.#left = this.drafts.current ?? unsaved;
    this.drafts.leave();
    this.#reopened = false;
  }

  /** The lab has just loaded this draft. */
  resume(draft: Draft): void {
    const bench = this.#bench;
    this.drafts.current = draft;
    this.#reopened = true;
    if (this.#left?.id === draft.id) this.#left = undefined;
    if (bench.offer.has("edit")) bench.showDrawer("edit");
  }

  reminderView() {
    const draft = this.#left;
    if (!draft) return nothing;
    const dismiss = () => {
      this.#left = undefined;
      this.#bench.stage.scene.box.focus({ preventScroll: true });
      this.#bench.update();
    };
    const kept = this.drafts.isStored(draft) && this.#bench.offer.has("scenes");
    return html`
      <div class="notice reminder" role="status">
        <p>“${draft.title}” ${kept ? "is kept under Scenes." : "is not saved."}</p>
        <button class="plain" @click=${() => this.#open(draft)}>Go back to it</button>
        <button class="dismiss" aria-label="Dismiss the reminder" @click=${dismiss}>${icon("close")}</button>
      </div>`;
  }

  listView() {
    const { all, current } = this.drafts;
    if (all.length === 0) return nothing;
    const entry = (draft: Draft) => html`
      <li>
        <button class="option" aria-current=${draft.id === current?.id} @click=${() => this.#open(draft)}>
          <b>${draft.title}</b><span>${when.format(draft.saved)}</span>
        </button>
        <button class=${this.#toDelete === draft.id ? "plain danger" : "dismiss"} @click=${() => this.#delete(draft)}
          aria-label=${this.#toDelete === draft.id ? nothing : `Delete ${draft.title}`}>
          ${this.#toDelete === draft.id ? "Delete for good" : icon("delete")}
        </button>
      </li>`;
    return html`<h3>Your scenes</h3><ul class="shelf">${all.map(entry)}</ul><h3>Built in</h3>`;
  }

  async #open(draft: Draft): Promise<void> {
    const bench = this.#bench;
    // Opening it again would lose what can be undone.
    if (draft.id === this.drafts.current?.id) {
      bench.showDrawer("edit");
    } else if (await bench.host.open(draft.recipe.scene, draft.recipe)) {
      this.resume(draft);
    }
  }

  /** It takes two presses, since it cannot be undone. */
  #delete(draft: Draft): void {
    if (this.#toDelete === draft.id) {
      this.drafts.remove(draft);
      if (this.#left?.id === draft.id) this.#left = undefined;
    }
    this.#toDelete = this.#toDelete === draft.id ? undefined : draft.id;
    this.#bench.update();
  }
}
