import { html } from "lit";

// Strokes on a 24 × 24 grid.
const paths = {
  logo: "M1 12h3l1.6-5 3 10 3-10 3 10 1.4-5M16 8h7v8h-7z",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  step: "M6 6v12l9-6zM18.5 6v12",
  reset: "M5 12a7.5 7.5 0 1 0 2.4-5.5L4.5 9M4.5 4.5V9H9",
  close: "M6 6l12 12M18 6L6 18",
  scenes: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  more: "M4 7h8M17 7h3M4 17h3M12 17h8M14.5 4.5v5M9.5 14.5v5",
  solver: "M3 19h5v-5h5V9h4V5h4",
  measure: "M4 4v16h16M7 14c2-9 3.5-9 5.5-2s3.5 5 6-4",
  maths: "M17 5H7l6 7-6 7h10",
  springs: "M2 12h3l2-6 3.3 12 3.4-12 3.3 12 2-6h3",
  pin: "M9 4h6l-1 6 3 4H7l3-4zM12 14v7",
  minus: "M6 12h12",
  plus: "M6 12h12M12 6v12",
  home: "M4 12l8-7 8 7M6.5 10.5V19h11v-8.5",
  notes: "M6 3.5h12v17H6zM9.5 8h5M9.5 12h5M9.5 16h3",
  share: "M12 15V4M8 7.5l4-4 4 4M5 12v8h14v-8",
  present: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  hint: "M9.5 20.5h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
};

export function icon(name: keyof typeof paths) {
  return html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${paths[name]} /></svg>`;
}
