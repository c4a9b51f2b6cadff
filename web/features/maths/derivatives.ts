// The potential energy, its gradient and its Hessian, as numbers beside their formulas.

import { html, nothing } from "lit";
import { hasAny, hasRodsOrGuides } from "../../engine/constraints.ts";
import { gradient, hessian, hessianEigenvalues, springTerms } from "../../engine/maths.ts";
import type { Playback } from "../../page/playback.ts";
import { axisNames } from "../../scene/trace.ts";
import { spokenName } from "../../text/language.ts";
import { formatReading } from "../../text/numbers.ts";
import { equationView } from "../../widgets/equation.ts";
import formulas from "./formulas.json";
import { text } from "./text.ts";

const mostRows = 12;
const mostSprings = 8;

/** Small enough to show every number. */
function isSmall({ lab }: Playback): boolean {
  return lab.nodeCount * lab.dimensions <= mostRows && lab.springCount <= mostSprings;
}

function largest(values: Iterable<number>): number {
  return Math.max(0, ...Array.from(values, Math.abs));
}

/** To three digits. What is only rounding beside `scale` reads as zero. */
function number(value: number, scale = 0): string {
  const size = Math.abs(value);
  if (size <= 1e-9 * scale) return "0";
  return formatReading(size < 1 && scale >= 0.1 ? Number(value.toFixed(3)) : value, 3);
}

const nodeName = ({ experiment }: Playback, node: number) =>
  String(experiment.built.nodes.reference(node));

function sectionView(title: string, formula: string, content: unknown) {
  return html`<div class="maths-section"><h3>${title}</h3>${equationView(formula)}<div class="numbers">${content}</div></div>`;
}

function energyView(playback: Playback) {
  const { lab, springs, membranes, ends } = playback.experiment.built;
  const { elastic, gravitational } = lab.energy();
  const all = isSmall(playback) || membranes.count > 0 ? springTerms(lab) : undefined;
  const inSprings = all?.reduce((sum, { energy }) => sum + energy, 0) ?? elastic;
  const terms = (isSmall(playback) && all) || [];
  const broken = lab.broken("springs", terms.length);
  const scale = largest([elastic, gravitational, 1e-9]);
  const row = (name: string, energy: number, length?: number, rest?: number) =>
    html`<tr><th scope="row">${name}</th><td>${length === undefined ? nothing : number(length)}</td><td>${rest === undefined ? nothing : number(rest)}</td><td>${number(energy, scale)}</td></tr>`;
  const head = (wording: typeof text.inMetres | typeof text.inJoules, symbol: string) =>
    html`<th scope="col">${wording.pieces({ symbol: html`<var>${symbol}</var>` })}</th>`;
  const springName = (index: number) =>
    spokenName(springs.ids[index]) ??
    [...ends.subarray(2 * index, 2 * index + 2)].map((end) => nodeName(playback, end)).join("–");
  return html`
    <table class="terms">
      <tr><th scope="col">${text.term()}</th>${isSmall(playback) ? html`${head(text.inMetres, "l")}${head(text.inMetres, "L")}` : html`<td></td><td></td>`}${head(text.inJoules, "W")}</tr>
      ${terms.map(({ length, stretch, energy }, index) => (lab.get("enabled", index) && !broken.includes(index) ? row(springName(index), energy, length, length - stretch) : nothing))}
      ${isSmall(playback) ? nothing : row(text.springs({ count: lab.springCount - lab.brokenCount }), inSprings)}
      ${membranes.count === 0 ? nothing : row(text.bendingAndArea(), elastic - inSprings)}
      ${gravitational === 0 ? nothing : row(text.gravity(), gravitational)}
      ${row(text.sum(), elastic + gravitational)}
    </table>`;
}

function cell(value: number, scale: number) {
  const strength = scale > 0 ? Math.round(48 * Math.sqrt(Math.abs(value) / scale)) : 0;
  const colour = `color-mix(in srgb, var(--${value < 0 ? "compression" : "tension"}) ${strength}%, var(--surface))`;
  return html`<td .style=${`background: ${colour}`}>${number(value, scale)}</td>`;
}

function coordinateHeads(playback: Playback, scope: "col" | "row") {
  const { nodeCount, dimensions } = playback.lab;
  return Array.from(
    { length: nodeCount * dimensions },
    (_, i) =>
      html`<th scope=${scope}><var>${axisNames[i % dimensions]}<sub>${nodeName(playback, Math.floor(i / dimensions))}</sub></var></th>`,
  );
}

/** Its type shrinks until the longest number fits a column, and past that it scrolls. */
function matrixView(
  name: "gradient" | "hessian",
  columns: number,
  values: Float64Array,
  rows: unknown,
) {
  const scale = largest(values);
  // At least as long as most, so that the size holds still while they change.
  const letters = Math.max(6, ...Array.from(values, (value) => number(value, scale).length));
  return html`
    <div class="matrix-box" role="group" aria-label=${text[name]()} tabindex=${columns > 6 ? 0 : nothing}>
      <table class="matrix ${name}" .style=${`--ems: ${2.6 + columns * (0.56 * letters + 0.3)}`}>${rows}</table>
    </div>`;
}

function gradientView(playback: Playback) {
  const values = gradient(playback.lab);
  const scale = largest(values);
  return matrixView(
    "gradient",
    values.length,
    values,
    html`
      <tr><td></td>${coordinateHeads(playback, "col")}</tr>
      <tr><th scope="row">∇<var>W</var></th>${Array.from(values, (value) => cell(value, scale))}</tr>`,
  );
}

function eigenvalueView(label: string, values: Float64Array) {
  const scale = largest(values);
  const sign = (value: number) =>
    Math.abs(value) <= 1e-9 * scale ? "zero" : value < 0 ? "negative" : "positive";
  const negative = values.filter((value) => sign(value) === "negative").length;
  return html`
    <p class="eigenvalues">
      <span>${label}</span>
      ${Array.from(values, (value) => html`<b class=${sign(value)}>${number(value, scale)}</b>`)}
      ${negative > 0 ? html`<em>${text.negative({ count: negative })}</em>` : nothing}
    </p>`;
}

function hessianView(playback: Playback) {
  const values = hessian(playback.lab);
  const scale = largest(values);
  const rows = coordinateHeads(playback, "row");
  const [all, free] = [
    hessianEigenvalues(playback.lab, "all"),
    hessianEigenvalues(playback.lab, "free"),
  ];
  const cells = html`
      <tr><td></td>${coordinateHeads(playback, "col")}</tr>
      ${rows.map((head, row) => html`<tr>${head}${Array.from(values.subarray(row * rows.length, (row + 1) * rows.length), (value) => cell(value, scale))}</tr>`)}`;
  return html`
    ${matrixView("hessian", rows.length, values, cells)}
    ${eigenvalueView(text.eigenvalues(), all)}
    ${free.length > 0 && free.length < all.length ? eigenvalueView(text.freeNodesOnly(), free) : nothing}`;
}

/** What the scene has that the formulas do not. */
export function findRemarks({ lab, experiment }: Playback): (() => string)[] {
  return [
    experiment.built.membranes.count > 0 && text.otherTerms,
    hasAny(lab, lab.springCount, ["slack", "quadratic", "cubic"]) && text.otherLaws,
    hasRodsOrGuides(lab) && text.constraints,
  ].filter((remark) => remark !== false);
}

/** `sparsity` stands in for a Hessian that is too large to print. */
export function derivativesView(
  playback: Playback,
  remarks: (() => string)[],
  sparsity: () => unknown,
) {
  const small = isSmall(playback);
  return html`
    ${sectionView(text.energy(), formulas.energy, energyView(playback))}
    ${remarks.map((remark) => html`<p class="aside">${remark()}</p>`)}
    ${sectionView(small ? text.gradientInUnits() : text.gradient(), formulas.gradient, small ? gradientView(playback) : nothing)}
    ${sectionView(small ? text.hessianInUnits() : text.hessian(), formulas.hessian, small ? hessianView(playback) : sparsity())}`;
}
