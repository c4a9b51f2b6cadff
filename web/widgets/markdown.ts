// A user's Markdown, with TeX. It can hold no raw HTML, no script link and no image.
import { guard } from "lit/directives/guard.js";
import { micromark } from "micromark";
import { typesetTex } from "./equation.ts";

/** Some nestings cost the square of their length, so longer text is shown as it is. */
const longestMarkdown = 10_000;

/** The first of these that fits is taken. Only those with a group of their own are TeX. */
const spans = new RegExp(
  [
    /```[\s\S]*?```|`[^`]*`|\]\([^\s)]*\)/,
    /\$\$(?<displayed>[^$]+)\$\$|\\\[(?<bracketed>[\s\S]+?)\\\]/,
    // As in Pandoc, "$5 or $6" is no formula.
    /\$(?!\s)(?<inline>(?:\\.|[^$\\`])*?(?:\\.|[^\s$\\`]))\$(?!\d)|\\\((?<enclosed>[\s\S]+?)\\\)/,
    /\\.|&(?=#?\w+;)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

/** Holds a formula's place while micromark, which would take its signs for emphasis, has the text. */
const marker = /\ue000(\d+)\ue001/;

type Formula = { typed: string; tex: string; isDisplayed: boolean };

function restoreFormulas(root: Element, formulas: Formula[]): void {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts) {
    const isCode = text.parentElement?.closest("code");
    const pieces = text.data.split(marker).map((piece, index) => {
      const formula = index % 2 === 1 && formulas[Number(piece)];
      if (!formula) return piece;
      return isCode ? formula.typed : typesetTex(formula.tex, formula.isDisplayed);
    });
    if (pieces.length > 1) text.replaceWith(...pieces);
  }
}

function parse(source: string): Node[] {
  const formulas: Formula[] = [];
  const marked = source.replace(spans, (typed, ...rest) => {
    const { displayed, bracketed, inline, enclosed } = rest.at(-1);
    const tex = displayed ?? bracketed ?? inline ?? enclosed;
    // An entity is HTML too, so it stays as it was typed.
    if (tex === undefined) return typed === "&" ? "\\&" : typed;
    formulas.push({ typed, tex, isDisplayed: (displayed ?? bracketed) !== undefined });
    return `\ue000${formulas.length - 1}\ue001`;
  });
  // To micromark, raw HTML is text. In a document with no window, nothing loads.
  const { body } = new DOMParser().parseFromString(micromark(marked), "text/html");
  for (const image of body.querySelectorAll("img")) image.replaceWith(image.alt);
  for (const link of body.querySelectorAll("a")) {
    if (/^(https?:\/\/|mailto:)/i.test(link.getAttribute("href") ?? ""))
      Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
    else link.replaceWith(...link.childNodes);
  }
  // They go under the panel's own heading.
  for (const heading of body.querySelectorAll("h1, h2, h4, h5, h6")) {
    const lower = document.createElement("h3");
    lower.append(...heading.childNodes);
    heading.replaceWith(lower);
  }
  restoreFormulas(body, formulas);
  return [...body.childNodes];
}

export function markdownView(source: string) {
  return guard([source], () => {
    const box = Object.assign(document.createElement("div"), { className: "prose" });
    if (source.length <= longestMarkdown) box.append(...parse(source));
    else box.append(Object.assign(document.createElement("p"), { textContent: source }));
    return box;
  });
}
