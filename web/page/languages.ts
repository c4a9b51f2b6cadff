// Which language each lab of a page speaks, and the packed translations of index.html.
import { gunzip } from "../engine/gzip.ts";
import { matchLanguage } from "../text/language.ts";
import { languageEvent } from "../text/language-script.ts";

/** Its own `lang`, or the nearest above it, through shadow roots too. */
export function languageOf(element: Element | undefined): string {
  if (!element) return "en";
  const nearest = element.closest("[lang]")?.getAttribute("lang");
  return nearest ?? languageOf((element.getRootNode() as ShadowRoot).host);
}

/** See ci/languages/pack.mjs. */
const packs = () => [...document.querySelectorAll<HTMLElement>("script[data-springlab-language]")];

/** Those that this page can speak, English first. */
export function availableLanguages(): string[] {
  const loaded = Object.keys(globalThis.springlabLanguages ?? {});
  return [...new Set(["en", ...packs().map(({ lang }) => lang), ...loaded])];
}

const unpacked = new Map<HTMLElement, Promise<void>>();

async function unpack({ lang, textContent }: HTMLElement): Promise<void> {
  const bytes = Uint8Array.from(atob(textContent ?? ""), (letter) => letter.charCodeAt(0));
  const translation = JSON.parse(new TextDecoder().decode(await gunzip(bytes)));
  globalThis.springlabLanguages ??= {};
  globalThis.springlabLanguages[lang] = { ...translation, ...globalThis.springlabLanguages[lang] };
  dispatchEvent(new Event(languageEvent));
}

/** Unpacks the element's language, if the page carries it. */
export async function prepareLanguage(element: Element): Promise<void> {
  const tag = matchLanguage(languageOf(element), availableLanguages());
  const pack = packs().find(({ lang }) => lang === tag);
  if (!pack) return;
  if (!unpacked.has(pack)) unpacked.set(pack, unpack(pack));
  await unpacked.get(pack);
}

/** Calls `changed` whenever the element's language may have. Returns what stops that. */
export function watchLanguage(element: Element, changed: () => void): () => void {
  const observer = new MutationObserver(changed);
  for (const root of new Set([element.getRootNode(), element.ownerDocument]))
    observer.observe(root, { subtree: true, attributeFilter: ["lang"] });
  addEventListener(languageEvent, changed);
  return () => {
    observer.disconnect();
    removeEventListener(languageEvent, changed);
  };
}
