// One style sheet and one font for every lab on the page.
import font from "@fontsource-variable/figtree/files/figtree-latin-wght-normal.woff2";
import { inks } from "../engine/view.ts";
import type { Feature } from "./feature.ts";
import paperCss from "./figure/paper.css";
import css from "./styles/index.css";

/** A sheet belongs to one document, and a lab may be moved into a frame's. */
const sheets = new WeakMap<Document, CSSStyleSheet>();

// Neither is markup or a request, so a strict security policy allows both.
export function adoptStyles(root: ShadowRoot, features: readonly Feature[]): void {
  const page = root.ownerDocument;
  const { defaultView } = page;
  if (!defaultView) return;
  let sheet = sheets.get(page);
  if (!sheet) {
    sheet = new defaultView.CSSStyleSheet();
    sheets.set(page, sheet);
    const ofFeatures = new Set(features.flatMap(({ styles }) => styles ?? []));
    sheet.replaceSync([css, ...ofFeatures, paperCss].join(""));
    // A shadow root cannot declare a font of its own.
    page.fonts.add(new defaultView.FontFace("Springlab Figtree", font, { weight: "300 900" }));
  }
  root.adoptedStyleSheets = [sheet];
}

export type Theme = "light" | "dark";

/** Springlab's own colours by variable, whatever the system or the host page has chosen. */
export function themeColours(theme: Theme): Map<string, string> {
  const declared = [...css.matchAll(/--([\w-]+):[^;#}]*(#\w+)/g)];
  const colourOf = (name: string) =>
    declared.filter((each) => each[1] === name)[Number(theme === "dark")]?.[2] ?? "";
  return new Map([...inks, "background", "accent", "danger"].map((name) => [name, colourOf(name)]));
}

/** The same for C to draw with. */
export function themeInks(theme: Theme): number[] {
  const colours = themeColours(theme);
  return inks.map((ink) => {
    // The minifier shortens what it can.
    const hex = (colours.get(ink) ?? "").replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
    return Number.parseInt(hex.replace(/#(..)(..)(..)/, "ff$3$2$1"), 16);
  });
}
