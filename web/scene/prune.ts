// Takes parts out of a scene, with everything that depended on them.
import type { Scene, SceneControl } from "../api.js";
import type { Core } from "../engine/core.ts";
import { NameIndex, type Names, renameTarget } from "./name-index.ts";
import { entriesOf, listOwning, listParts, missingSection, sections } from "./parts/all.ts";
import type { ListName, Rename } from "./parts/part.ts";
import { startNames } from "./start.ts";
import { startAngle } from "./start-angle.ts";
import { sharedEnds } from "./strings.ts";
import { totalMassNames } from "./total-mass.ts";
import { renamedView } from "./view-references.ts";

export type { ListName };

export const lists: readonly ListName[] = [
  ...listParts.flatMap(({ key, owner }) => (owner ? [key as ListName] : [])),
  "bodies",
];

/** Indices into the scene's lists. */
export type Removals = Partial<Record<keyof Scene, Iterable<number>>>;

type Rank = (item: Names) => number;

/** One list as it loses entries, and what references to it then become. */
class Thinning {
  readonly kept: unknown[];
  readonly #items: Names[];
  readonly #newIndex: number[];
  #before: NameIndex | undefined;

  /** `revise` gives what an entry becomes, or undefined if it goes. */
  constructor(
    items: unknown[],
    removed: Iterable<number> | undefined,
    revise: (item: unknown) => unknown,
    rank?: Rank,
    readonly aliases?: ReadonlyMap<string, string>,
  ) {
    const gone = new Set(removed);
    const left = items
      .map((item, index) => [index, gone.has(index) ? undefined : revise(item)] as const)
      .filter(([, item]) => item !== undefined);
    if (rank) left.sort(([, a], [, b]) => rank(a as Names) - rank(b as Names));
    this.#items = items as Names[];
    this.#newIndex = items.map(() => -1);
    this.kept = left.map(([index, item], now) => {
      this.#newIndex[index] = now;
      return item;
    });
  }

  /** −1 if it has gone. */
  indexOf(index: number): number {
    return this.#newIndex[index] as number;
  }

  /** A group is kept while it has a member. */
  readonly rename: Rename = (reference) => {
    this.#before ??= new NameIndex("node", this.#items, this.aliases);
    const one = this.#before.lookUp(reference);
    const named = one === undefined ? this.#before.select(reference, "") : [one];
    if (named.every((index) => this.indexOf(index) === -1)) return undefined;
    return typeof reference === "number" ? this.indexOf(reference) : reference;
  };
}

/** The list that a control's target counts in, if any. */
export function listOfControl(core: Core, scene: Scene, spec: SceneControl): ListName | undefined {
  const properties: Record<string, { owner: string } | undefined> = core.properties(
    scene.dimensions,
  );
  if (spec.property === "preset") return undefined;
  if (spec.property === startAngle) return "springs";
  if ([...totalMassNames, ...startNames].includes(spec.property)) return "nodes";
  const owner = properties[spec.property]?.owner;
  return owner ? (listOwning(owner)?.key as ListName | undefined) : "bodies";
}

/** Presets lose the controls that have gone, and go too when they have nothing left to set. */
function withoutDeadPresets(controls: SceneControl[]): SceneControl[] {
  const names = new Set(controls.map(({ name }) => name));
  return controls.flatMap((spec) => {
    if (!spec.options) return spec;
    const options = Object.entries(spec.options).map(
      ([option, values]) =>
        [option, Object.entries(values).filter(([name]) => names.has(name))] as const,
    );
    if (options.every(([, values]) => values.length === 0)) return [];
    return {
      ...spec,
      options: Object.fromEntries(
        options.map(([option, values]) => [option, Object.fromEntries(values)]),
      ),
    };
  });
}

/** Also sorts each list by `rank`, and says where each entry has gone, or −1. */
export function rearrange(core: Core, scene: Scene, removals: Removals, rank?: Rank) {
  const pruned = { ...scene };
  const thinned = {} as Record<keyof Scene, Thinning>;
  for (const list of listParts) {
    const { key, withNodes } = list;
    const entries = entriesOf(scene, list);
    const support = entries.length > 0 ? list.supportIn?.(pruned) : undefined;
    const revise = (entry: unknown) => {
      const renamed = withNodes ? withNodes(entry, thinned.nodes.rename) : entry;
      return renamed && support?.holds(renamed) !== false ? renamed : undefined;
    };
    const aliases = key === "nodes" ? sharedEnds(scene.bodies) : undefined;
    const leader = list.beside && thinned[list.beside];
    const removed = leader
      ? [...entries.keys()].filter((at) => leader.indexOf(at) < 0)
      : removals[key];
    thinned[key] = new Thinning(entries, removed, revise, rank, aliases);
    // A list that the scene did not have is not made up.
    if (scene[key]) Object.assign(pruned, { [key]: thinned[key].kept });
  }
  for (const { key, staysIn } of sections) if (staysIn?.(pruned) === false) delete pruned[key];

  const controls = scene.controls?.flatMap((spec) => {
    if (missingSection(pruned, spec.property)) return [];
    const list = listOfControl(core, scene, spec);
    if (!list) return spec;
    if (spec.target === undefined) return thinned[list].kept.length > 0 ? spec : [];
    const target = renameTarget(spec.target, thinned[list].rename);
    return target === undefined ? [] : { ...spec, target };
  });
  pruned.controls = controls && withoutDeadPresets(controls);

  pruned.view =
    scene.view &&
    renamedView(scene.view, { nodes: thinned.nodes.rename, springs: thinned.springs.rename });

  const fields = Object.entries(pruned).filter(([, value]) => value !== undefined);
  return {
    scene: Object.fromEntries(fields) as unknown as Scene,
    indexOf: (list: ListName, index: number) => thinned[list].indexOf(index),
  };
}

/** The scene must be valid, with its bodies listed. It is not changed. */
export function prune(core: Core, scene: Scene, removals: Removals): Scene {
  return rearrange(core, scene, removals).scene;
}
