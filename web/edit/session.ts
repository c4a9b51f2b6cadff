// One scene as it is edited: its history, and what is selected.
import type { Core } from "../engine/core.ts";
import type { Recipe } from "../scene/recipe.ts";
import { sandboxName } from "./blank.ts";
import { sceneOf } from "./bodies.ts";
import { History } from "./history.ts";
import { defined, type Edit, type Plan, type Selection } from "./plan.ts";
import { withAllInView } from "./space.ts";

interface Step extends Edit {
  /** What opens it. Until the first edit, that may still name a built-in scene. */
  recipe: Recipe;
  /** What led to it, to finish "Undo…". */
  label: string;
  /** It came from the lab's own controls, which a link records without the editor. */
  absorbed?: boolean;
}

function hasSameCounts(a: Plan, b: Plan): boolean {
  return a.nodes.length === b.nodes.length && a.springs.length === b.springs.length;
}

/** Words that were true before an edit, and may not be after it. */
function withoutStaleWords({ plan: before, recipe }: Step, plan: Plan): Plan {
  // A body's equations hold for any size.
  const equations =
    !hasSameCounts(before, plan) && typeof recipe.scene === "string" && !plan.bodies?.length
      ? undefined
      : plan.view?.equations;
  if (recipe.scene !== sandboxName) return { ...plan, view: { ...plan.view, equations } };
  // The sandbox's own words are for whoever builds, not for whoever is sent the result.
  const unless = <T>(old: T, now: T, instead?: T) => (now === old ? instead : now);
  return {
    ...plan,
    title: unless(before.title, plan.title, "My scene"),
    description: unless(before.description, plan.description),
    view: { ...plan.view, equations, hint: unless(before.view?.hint, plan.view?.hint) },
  };
}

export class Session {
  readonly core: Core;
  readonly #open: (recipe: Recipe) => void;
  readonly #history: History<Step>;

  /** `open` makes the lab run a recipe. If it throws, nothing changes. */
  constructor(core: Core, plan: Plan, recipe: Recipe, open: (recipe: Recipe) => void) {
    this.core = core;
    this.#open = open;
    this.#history = new History({ plan, recipe, selection: {}, label: "" });
  }

  get plan(): Plan {
    return this.#history.present.plan;
  }

  get recipe(): Recipe {
    return this.#history.present.recipe;
  }

  get selection(): Selection {
    return this.#history.present.selection;
  }

  set selection(selection: Selection) {
    this.#history.present.selection = selection;
  }

  get edited(): boolean {
    return this.#history.done.some(({ absorbed }) => !absorbed);
  }

  get toUndo(): string | undefined {
    return this.#history.done.at(-1)?.label;
  }

  get toRedo(): string | undefined {
    return this.#history.next?.label;
  }

  edit(label: string, { plan: made, selection }: Edit): void {
    const worded = withoutStaleWords(this.#history.present, made);
    const plan = withAllInView(defined({ ...worded, view: defined(worded.view ?? {}) }));
    const recipe = { scene: sceneOf(this.core, plan), values: new Map() };
    this.#open(recipe);
    this.#history.push({ plan, selection, recipe, label });
  }

  /** Records a change that the lab already has. A run of changes to one control is one step. */
  absorb(label: string, plan: Plan, recipe: Recipe): void {
    const last = this.#history.present;
    const selection = hasSameCounts(last.plan, plan) ? last.selection : {};
    this.#history.push(
      { plan, selection, recipe, label, absorbed: true },
      last.absorbed && last.label === label,
    );
  }

  undo(): void {
    if (this.#history.undo()) this.#open(this.recipe);
  }

  redo(): void {
    if (this.#history.redo()) this.#open(this.recipe);
  }
}
