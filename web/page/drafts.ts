// Scenes that were edited. Springlab's own page keeps them in the browser; any other lab holds
// them while it lasts.
import * as v from "valibot";
import type { Recipe } from "../scene/recipe.ts";

const prefix = "springlab.draft.";

const storedSchema = v.object({
  version: v.literal(1),
  title: v.string(),
  /** In milliseconds since 1970. */
  saved: v.number(),
  recipe: v.object({
    scene: v.unknown(),
    values: v.record(v.string(), v.string()),
    state: v.optional(v.unknown()),
    speed: v.optional(v.string()),
    trace: v.optional(v.array(v.string())),
    panels: v.optional(v.array(v.string())),
  }),
});

export interface Draft {
  id: string;
  title: string;
  saved: number;
  recipe: Recipe;
}

/** Undefined where the browser forbids it, as in a sandboxed frame or with storage full. */
function ifAllowed<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function stored(id: string): Draft | undefined {
  return ifAllowed(() => {
    const { title, saved, recipe } = v.parse(
      storedSchema,
      JSON.parse(localStorage.getItem(prefix + id) ?? ""),
    );
    return {
      id,
      title,
      saved,
      recipe: { ...recipe, values: new Map(Object.entries(recipe.values)) },
    };
  });
}

function store({ id, title, saved, recipe }: Draft): boolean {
  const values = Object.fromEntries(recipe.values);
  const text = () => JSON.stringify({ version: 1, title, saved, recipe: { ...recipe, values } });
  return ifAllowed(() => localStorage.setItem(prefix + id, text()) ?? true) ?? false;
}

/** Of the draft that this tab is showing. */
const shownKey = () => `springlab.shown ${location.pathname}`;

/** Chromium drops the history's state if the address changes just as a reload begins. */
function carryOverReload(): void {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const draft = sessionStorage.getItem(shownKey());
  sessionStorage.removeItem(shownKey());
  // In a frame it may be the draft of another frame of the same page.
  if (draft && arrival?.type === "reload" && window.top === window)
    history.replaceState({ draft }, "");
}

export class Drafts {
  /** Those that are not in the browser's storage, and would go with the page. */
  readonly #held = new Map<string, Draft>();
  #current: Draft | undefined;
  #lasting = false;

  /** The one that the lab is showing. */
  get current(): Draft | undefined {
    return this.#current;
  }

  /** The tab remembers it, since a reload may come sooner than the address is written. */
  set current(draft: Draft | undefined) {
    const changes = draft?.id !== this.#current?.id;
    this.#current = draft;
    if (!this.#lasting || !changes) return;
    ifAllowed(() => history.replaceState(draft ? { draft: draft.id } : null, ""));
    ifAllowed(() => sessionStorage.setItem(shownKey(), draft?.id ?? ""));
  }

  /** Another scene takes its place, and Back returns to it. */
  leave(): void {
    if (this.#current && this.#lasting && history.state?.draft === this.#current.id)
      ifAllowed(() => history.pushState(null, ""));
    this.current = undefined;
  }

  get lasting(): boolean {
    return this.#lasting;
  }

  /** The one that this place in the tab's history was showing. */
  get ofThisVisit(): Draft | undefined {
    const id = history.state?.draft;
    return typeof id === "string" ? (this.#held.get(id) ?? stored(id)) : undefined;
  }

  /** Newest first. */
  get all(): Draft[] {
    const keys = (this.#lasting && ifAllowed(() => Object.keys(localStorage))) || [];
    const ids = keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    return [
      ...ids.flatMap((id) => (this.#held.has(id) ? [] : (stored(id) ?? []))),
      ...this.#held.values(),
    ].sort((a, b) => b.saved - a.saved);
  }

  keepInBrowser(): void {
    this.#lasting = true;
    ifAllowed(carryOverReload);
    addEventListener("beforeunload", (event) => this.#held.size > 0 && event.preventDefault());
  }

  isStored({ id }: Draft): boolean {
    return !this.#held.has(id);
  }

  save(title: string, recipe: Recipe): Draft {
    const last = this.#current;
    // Another tab may have carried on with the same draft, and its work is kept too.
    const overtaken = last && this.#lasting && (stored(last.id)?.saved ?? 0) > last.saved;
    const id = last && !overtaken ? last.id : Math.random().toString(36).slice(2);
    const draft = { id, title, saved: Math.max(Date.now(), (last?.saved ?? 0) + 1), recipe };
    if (this.#lasting && store(draft)) {
      this.#held.delete(id);
    } else {
      this.#held.set(id, draft);
    }
    this.current = draft;
    return draft;
  }

  remove({ id }: Draft): void {
    this.#held.delete(id);
    if (this.#lasting) ifAllowed(() => localStorage.removeItem(prefix + id));
    if (id === this.#current?.id) this.current = undefined;
  }
}
