import { html } from "lit";

// Strokes on a 24 × 24 grid.
const paths = {
  logo: "M1 12h3l1.6-5 3 10 3-10 3 10 1.4-5M16 8h7v8h-7z",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  step: "M6 6v12l9-6zM18.5 6v12",
  reset: "M5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4.5V9H9",
  check: "M5 12.5l4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6L6 18",
  scenes: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  more: "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5v5M9.5 14.5v5",
  menu: "M4 7h16M4 12h16M4 17h16",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5L20 20",
  solver: "M3 19h5v-5h5V9h4V5h4",
  measure: "M4 4v16h16M7 14c2-9 3.5-9 5.5-2s3.5 5 6-4",
  maths: "M17 5H7l6 7-6 7h10",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v7",
  stopwatch: "M12 6.5a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM12 13.5l2.5-3M10 3h4M12 3v3.5M17.5 8.5L19 7",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  home: "M4 12l8-7 8 7M6.5 10.5V19h11v-8.5",
  notes: "M6 3.5h12v17H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  save: "M12 4v11M8 11.5l4 4 4-4M5 15v5h14v-5",
  present: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  select: "M6 3.5v15l4.2-3.8 2.6 5.8 2.8-1.3-2.6-5.7H18.5z",
  mass: "M12 6a6 6 0 1 0 0 12 6 6 0 0 0 0-12z",
  spring: "M2 12h3l2-6 3.3 12 3.4-12 3.3 12 2-6h3",
  chain:
    "M4 7l5 9h6l5-9M2.5 7a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M18.5 7a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M7.5 16a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0M13.5 16a1.5 1.5 0 1 0 3 0 1.5 1.5 0 0 0-3 0",
  grid: "M4 4h16v16H4zM12 4v16M4 12h16",
  ring: "M8.5 4h7L20 8.5v7L15.5 20h-7L4 15.5v-7z",
  string: "M3 8v11M21 8v11M3 15h3c3 0 3-9 5.5-9S14 15 17 15h4",
  knife: "M3 20L19 4c2 4-1 9-5.5 12.5L10 13",
  hand: "M8 13V6a1.5 1.5 0 0 1 3 0v5-6.5a1.5 1.5 0 0 1 3 0V11 6a1.5 1.5 0 0 1 3 0v6-3a1.5 1.5 0 0 1 3 0v6c0 4-3 6-6.5 6S8 19 4.5 13.5c1-1.5 2.5-1 3.5.5",
  cloth: "M4 5c5 2 11 2 16 0l-1 14c-3-2-4 2-7 0s-4 2-7 0z",
  rod: "M3 16L17 5l4 3L7 19z",
  solid: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
  sphere: "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16zM4 12c4 3.5 12 3.5 16 0",
  plane: "M7 8h15l-5 8H2z",
  snap: "M5 4h4v8a3 3 0 0 0 6 0V4h4v8a7 7 0 0 1-14 0zM5 8h4M15 8h4",
  duplicate: "M9 9h11v11H9zM15 5V4H4v11h1",
  delete: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-2",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h2",
  slider: "M3 12h7M17 12h4M13.5 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7z",
  language: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zc-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18",
  fold: "M9 6l6 6-6 6",
  up: "M12 19V5M6 11l6-6 6 6",
  hint: "M9.5 20.5h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
};

export type IconName = keyof typeof paths;

export function icon(name: IconName) {
  return html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]} /></svg>`;
}
