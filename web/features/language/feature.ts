// The language of Springlab's own page: the link's, or else the browser's, and a list to choose from.
import { html } from "lit";
import { availableLanguages } from "../../page/languages.ts";
import { languageOfLink } from "../../scene/link.ts";
import type { Context, Feature } from "../../shell/feature.ts";
import { language, matchLanguage } from "../../text/language.ts";
import { languageEvent } from "../../text/language-script.ts";
import { icon } from "../../widgets/icons.ts";
import styles from "./language.css";
import { text } from "./text.ts";

/** The element's own `lang` is a choice, which links keep. The browser's is set only on the page. */
function followChoice(element: HTMLElement): void {
  const spoken = (wanted: readonly string[]) =>
    wanted.flatMap((each) => matchLanguage(each, availableLanguages()) ?? [])[0] ?? "en";
  document.documentElement.lang = spoken(element.lang ? [element.lang] : navigator.languages);
}

function ownName(tag: string): string {
  const name = new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function listView(context: Context) {
  const { element } = context.host;
  const choose = (tag: string) => {
    element.lang = tag;
    followChoice(element);
    context.setupChanged();
  };
  const optionView = (tag: string) => html`
    <button class="option language" aria-pressed=${tag === language().tag} @click=${() => choose(tag)}>
      <b lang=${tag}>${ownName(tag)}</b><span>${tag === "en" ? text.original() : text.machineMade()}</span>
    </button>`;
  return html`${availableLanguages().map(optionView)}<p class="aside">${text.aside()}</p>`;
}

export const languages: Feature = {
  styles: [styles],
  create(context) {
    const { element } = context.host;
    let isPage = false;
    const followLink = () => {
      const tag = languageOfLink(location.hash);
      if (tag) element.lang = tag;
      followChoice(element);
    };
    const drawer = {
      icon: icon("language"),
      view: () => listView(context),
      isOfPage: true,
      isAvailable: () => isPage && availableLanguages().length > 1,
    };
    return {
      panels: [
        {
          name: "language",
          label: text.panel,
          suits: () => false,
          isUsual: ({ ownsPage }) => ownsPage,
          drawer,
        },
      ],
      takePage() {
        isPage = true;
        followLink();
        addEventListener("popstate", followLink);
        addEventListener(languageEvent, () => followChoice(element));
      },
    };
  },
};
