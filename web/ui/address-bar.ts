// On Springlab's own page, keeps the one lab and the address in step.
import type { Scene } from "../api.js";
import { messageOf } from "../engine/errors.ts";
import { defaultSceneName } from "../scene/built-in.ts";
import { decodeLink, encodeLink } from "../scene/link.ts";
import type { Recipe } from "../scene/recipe.ts";
import { type Host, prefersStillness } from "./host.ts";
import { titleOf } from "./layout.ts";

/** Browsers limit how often the address may change, and how long it may be. */
const quietMilliseconds = 400;
const longestFragment = 8000;

function offerAsIn({ element }: Host, recipe: Recipe): void {
  for (const name of ["controls", "panels"] as const) {
    const list = recipe[name];
    if (list) {
      element.setAttribute(name, list.join(" "));
    } else {
      element.removeAttribute(name);
    }
  }
}

export function followAddress(host: Host): void {
  const { bench } = host;
  let timer: number | undefined;
  /** Counts the openings under way. A link stays in the address until the user changes the lab. */
  let opening = 0;

  async function openFragment(): Promise<void> {
    const link = decodeLink(location.hash);
    try {
      await host.load(
        async () => (await link).recipe,
        (recipe) => {
          offerAsIn(host, recipe);
          host.setPlaying(!recipe.paused && !prefersStillness());
        },
      );
      const { warning } = await link;
      if (warning) bench.report(warning);
    } catch (error) {
      if (bench.player) return;
      // Something to look at, and a way to the gallery.
      const decoded = await link.then(
        () => true,
        () => false,
      );
      await host.load(async () => ({ scene: defaultSceneName, values: new Map() }));
      host.setPlaying(false);
      bench.notify({
        tone: "error",
        text: `${decoded ? "This link is damaged, or is for a later release: " : ""}${messageOf(error)}`,
      });
    }
  }

  /** False if this visit was not showing a draft, or it no longer opens. */
  async function openDraft(): Promise<boolean> {
    const draft = bench.shelf.drafts.ofThisVisit;
    if (!draft) return false;
    const opened = await host
      .load(
        async () => draft.recipe,
        (recipe) => offerAsIn(host, recipe),
      )
      .then(
        () => true,
        () => false,
      );
    if (opened) bench.shelf.resume(draft);
    return opened;
  }

  async function open(first: boolean): Promise<void> {
    opening++;
    clearTimeout(timer);
    if (!(await openDraft()))
      await (location.hash.length > 1 || !first ? openFragment() : host.ready).catch(() => {});
    opening--;
  }

  async function writeFragment(): Promise<void> {
    const recipe = bench.recipe(false);
    // Such a scene would take long to pack, and then not fit.
    const tooLong = ((recipe?.scene as Scene | undefined)?.nodes?.length ?? 0) > longestFragment;
    // Unsealed, since people edit what they see in the address bar.
    const fragment = recipe && !tooLong ? await encodeLink(recipe, false) : "";
    if (opening === 0)
      history.replaceState(
        history.state,
        "",
        `#${fragment.length <= longestFragment ? fragment : ""}`,
      );
  }

  host.onSetupChange = () => {
    if (bench.player) document.title = `${titleOf(bench.player)} · Springlab`;
    clearTimeout(timer);
    // A sandbox may forbid changing the address, which loses nothing but a convenience.
    if (opening === 0) timer = setTimeout(() => writeFragment().catch(() => {}), quietMilliseconds);
  };

  // Safari on a phone has only the second.
  for (const type of ["beforeunload", "pagehide"])
    addEventListener(type, () => bench.editor.finishTyping());
  bench.shelf.drafts.keepInBrowser();
  addEventListener("hashchange", () => open(false));
  open(true);
}
