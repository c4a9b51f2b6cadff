// The title, a few panels' buttons, and a menu of the rest.

import { html, nothing } from "lit";
import type { Playback } from "../page/playback.ts";
import { titleOf } from "../page/title.ts";
import { icon } from "../widgets/icons.ts";
import { drawerButton, type OfferedDrawer } from "./drawers.ts";
import type { Context } from "./feature.ts";
import { text } from "./text.ts";

/** So few need no menu. */
const mostWithoutMenu = 5;

export class TopBar {
  readonly #context: Context;
  #menuIsOpen = false;
  /** The last of the menu's panels to be open in this scene, which keeps a button in view. */
  #recent: string | undefined;

  constructor(context: Context) {
    this.#context = context;
  }

  /** For another scene. */
  forget(): void {
    this.#recent = undefined;
  }

  /** True if it was open. */
  closeMenu(): boolean {
    if (!this.#menuIsOpen) return false;
    this.#menuIsOpen = false;
    this.#context.update();
    return true;
  }

  view(playback: Playback, offered: OfferedDrawer[]) {
    const context = this.#context;
    const all = offered.filter(({ hasNoButton }) => !hasNoButton);
    const rest = all.length > mostWithoutMenu ? all.filter(({ staysInView }) => !staysInView) : [];
    if (rest.some(({ name }) => name === context.drawer)) this.#recent = context.drawer;
    const inMenu = rest.filter(({ name }) => name !== this.#recent);
    const buttons = (drawers: OfferedDrawer[]) =>
      drawers.map((each) => drawerButton(context, each));
    return html`
      <div class="header">
        ${context.ask("brandView")}
        <p class="title">${titleOf(playback)}</p>
        <div class="tabs">
          ${buttons(all.filter((each) => !rest.includes(each)))}
          ${context.ask("headerView")}
          ${buttons(rest.filter((each) => !inMenu.includes(each)))}
          ${inMenu.length > 0 ? this.#menuView(buttons(inMenu)) : nothing}
        </div>
      </div>`;
  }

  #menuView(buttons: unknown[]) {
    const context = this.#context;
    const flip = () => {
      this.#menuIsOpen = !this.#menuIsOpen;
      context.update();
    };
    const leave = ({ currentTarget, relatedTarget }: FocusEvent) =>
      (currentTarget as Element).contains(relatedTarget as Node) || this.closeMenu();
    const keyDown = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || !this.closeMenu()) return;
      event.stopPropagation();
      context.root.querySelector<HTMLElement>("[data-menu]")?.focus();
    };
    // It can take the focus because Safari gives none to a button that is clicked.
    return html`
      <div class="menu" tabindex="-1" @focusout=${leave} @keydown=${keyDown}>
        <button class="tab" data-menu aria-label=${text.more()} title=${text.more()} aria-expanded=${this.#menuIsOpen} @click=${flip}>
          ${icon("menu")}<span>${text.more()}</span>
        </button>
        <div class="menu-list card" ?hidden=${!this.#menuIsOpen}>${buttons}</div>
      </div>`;
  }
}
