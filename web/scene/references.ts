// Which entries of a scene's lists hang on which nodes. The scene must be valid, with its bodies listed.
import type { Reference, Scene } from "../api.js";
import { NameIndex } from "./name-index.ts";
import { entriesOf, listParts } from "./parts/all.ts";
import type { List, ListName } from "./parts/part.ts";
import { sharedEnds } from "./strings.ts";

function nodeNames({ nodes, bodies }: Scene): NameIndex {
  return new NameIndex("node", nodes, sharedEnds(bodies));
}

function referencesOf({ withNodes }: List, entry: unknown): Reference[] {
  const references: Reference[] = [];
  withNodes?.(entry, (node) => references.push(node));
  return references;
}

/** The nodes that these entries refer to. */
export function nodesReferredTo(
  scene: Scene,
  entries: Partial<Record<keyof Scene, number[]>>,
): readonly number[] {
  const references = listParts.flatMap((list) =>
    (entries[list.key] ?? []).flatMap((index) => {
      const entry = entriesOf(scene, list)[index];
      return entry ? referencesOf(list, entry) : [];
    }),
  );
  return references.length > 0 ? nodeNames(scene).select(references, "") : [];
}

/** Gives a list's entries on the nodes' copies, with undefined for those that lack one. */
function copying(scene: Scene, copyOf: (node: number) => number | undefined) {
  const names = nodeNames(scene);
  const rename = (node: Reference) => copyOf(names.lookUp(node) as number);
  return (list: List) => entriesOf(scene, list).map((entry) => list.withNodes?.(entry, rename));
}

/** The indices of a list's entries that have all their nodes among these. */
export function entriesAmong(scene: Scene, key: ListName, nodes: Iterable<number>): number[] {
  const among = new Set(nodes);
  const list = listParts.find((each) => each.key === key && entriesOf(scene, each).length > 0);
  const kept = list ? copying(scene, (node) => (among.has(node) ? node : undefined))(list) : [];
  return [...kept.keys()].filter((index) => kept[index]);
}

/**
 * The scene's lists of what joins nodes, each with a copy of every entry whose nodes were all
 * copied. `copyOf` maps a node to its copy, and `revise` may take an entry's id off.
 */
export function withCopies(
  scene: Scene,
  copyOf: ReadonlyMap<number, number>,
  revise: (entry: { id?: string; group?: string }) => object,
): Partial<Scene> {
  const copy = copying(scene, (node) => copyOf.get(node));
  const lists = listParts
    .filter(({ key, isCopied }) => isCopied && scene[key])
    .flatMap((list) => {
      const made = copy(list);
      const copies = made.filter((entry) => entry !== undefined);
      // A face is a bare list of nodes, with no names.
      const revised = copies.map((entry) =>
        Array.isArray(entry) ? entry : revise(entry as object),
      );
      const numbers = listParts
        .filter(({ key, beside }) => beside === list.key && scene[key])
        .map((other) => {
          const own = entriesOf(scene, other);
          return [other.key, [...own, ...own.filter((_, index) => made[index])]];
        });
      return [[list.key, [...entriesOf(scene, list), ...revised]], ...numbers];
    });
  return Object.fromEntries(lists);
}
