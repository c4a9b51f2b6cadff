// What the instruments of the measure panel have in common.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import type { Column } from "../../analysis/csv.ts";
import type { MeasureSettings } from "../../api.js";
import type { Look, View } from "../../engine/view.ts";
import type { Playback } from "../../page/playback.ts";
import type { Quantity } from "../../scene/quantities.ts";
import type { Basis } from "../../scene/result.ts";
import type { Context } from "../../shell/feature.ts";
import { language } from "../../text/language.ts";
import { formatReading } from "../../text/numbers.ts";
import type { KeyEntry } from "../../widgets/diagram.ts";
import type { Ink } from "../../widgets/plot.ts";
import type { Chain } from "./model/chains.ts";
import type { FoundModes, ModeFinder } from "./model/mode-finder.ts";
import { text } from "./text.ts";

export interface RingedNode {
  node: number;
  ink: Ink;
}

/** The panel calls only the one that is on show, on every frame and in this order. */
export interface Instrument {
  /** Before the scene is drawn. */
  beforeDraw?(playback: Playback): void;
  /** Draws over the scene. */
  overlay?(view: View): void;
  /** The nodes to point out in the picture. */
  ringed?(playback: Playback): RingedNode[];
  view(playback: Playback): unknown;
  draw?(playback: Playback): void;
  /** What its lines are, for a figure. */
  key?(playback: Playback): KeyEntry[];
  /** What it shows, as a table. */
  columns(playback: Playback): Column[];
  /** It is no longer on show. */
  close?(): void;
  /** Another instrument has taken its place, or its lab is gone or edited. */
  abandon?(): void;
}

/** All that an instrument knows of its panel. */
export interface MeasureContext {
  readonly context: Pick<Context, "access" | "host" | "redraw" | "report">;
  readonly finder: ModeFinder;
  readonly look: Look;
  /** The lab is playing, or skipping ahead. */
  readonly moving: boolean;
  /** Does something, and shows the result. */
  readonly act: (action: () => unknown) => void;
  readonly settings: MeasureSettings;
  /** Changes some of the settings, which are part of the set-up. */
  choose(changes: MeasureSettings): void;
  /** The number of the stretch of undisturbed motion that the lab is in. */
  runOf(playback: Playback): number;
  /** For what is measured on that run. */
  runBasis(playback: Playback, settings?: Basis["settings"]): Basis;
  modeBasis(playback: Playback): Basis;
  /** Undefined while they are being found, and in a scene that hides a value. */
  modesOf(playback: Playback): FoundModes | undefined;
  /** Those that the menus list. */
  quantities(playback: Playback): Quantity[];
  /** Undefined if the scene lacks it, which the panel then says, or withholds it. */
  quantity(playback: Playback, name: string | undefined): Quantity | undefined;
  /** A setting names something that the scene lacks. */
  noteMissing(name: string): void;
  chains(playback: Playback): Chain[];
  /** The first two positions along the axis that things mostly move on. */
  mainPositions(playback: Playback): Quantity[];
}

export function reading(value: number, digits = 4): string {
  return formatReading(value, digits);
}

/** The SI's symbols are the same in every language. */
export function unitText(unit: Quantity["unit"]): string {
  return unit ?? text.countUnit();
}

export function withUnit({ label, unit }: Quantity): string {
  return text.withUnit({ name: label(), unit: unitText(unit) });
}

export function columnOf(quantity: Quantity, values: ArrayLike<number>, aliased = false): Column {
  const name = quantity.label();
  const label = aliased ? text.aliasedColumn({ name }) : name;
  return { label, unit: unitText(quantity.unit), values };
}

/** For a table that grows while it is worked out. */
export function timeHeading(isComplete = false): string {
  return isComplete ? text.timeAxis() : text.partialColumn({ name: text.timeAxis() });
}

export function menuView(
  label: string,
  options: [value: string, name: string][],
  chosen: string | undefined,
  choose: (value: string) => void,
) {
  return html`
    <label class="field"><span>${label}</span>
      <select @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}>
        ${options.map(([value, name]) => html`<option value=${value} .selected=${live(value === chosen)}>${name}</option>`)}
      </select>
    </label>`;
}

const groups = {
  masses: /^(position|displacement|velocity|momentum|acceleration)$/,
  springs: /^(length|stretch|force|tension|angle|spin)$/,
  others: /./,
};

/** With a `prompt`, it shows that in place of a chosen quantity. */
export function quantityMenu(
  label: string,
  quantities: Quantity[],
  chosen: Quantity | undefined,
  choose: (name: string) => void,
  prompt?: string,
) {
  const isListed = !chosen || quantities.some(({ name }) => name === chosen.name);
  const all = isListed ? quantities : [...quantities, chosen];
  const names = Object.keys(groups) as (keyof typeof groups)[];
  const groupView = (group: keyof typeof groups) => {
    const own = all.filter(({ kind }) => names.find((each) => groups[each].test(kind)) === group);
    return own.length === 0
      ? nothing
      : html`<optgroup label=${text[group]()}>${own.map((each) => html`<option value=${each.name} .selected=${live(each.name === chosen?.name)}>${each.label()}</option>`)}</optgroup>`;
  };
  // Hundreds of options are too many to write again for each frame.
  const options = guard(
    [all.map(({ name }) => name).join(), chosen?.name, language().tag],
    () =>
      html`${prompt ? html`<option value="" .selected=${live(true)}>${prompt}</option>` : nothing}${names.map(groupView)}`,
  );
  return html`
    <label class="field"><span>${label}</span>
      <select @change=${({ target }: Event) => choose((target as HTMLSelectElement).value)}>${options}</select>
    </label>`;
}
