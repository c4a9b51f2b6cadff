// On Springlab's own page, keeps the one lab in step with the address and the tab's history.

import { LabError } from "../../engine/errors.ts";
import { explain } from "../../engine/explain.ts";
import { prefersStillness } from "../../page/stillness.ts";
import { titleOf } from "../../page/title.ts";
import { decodeLink, encodeIncompleteLink, encodeLink } from "../../scene/link.ts";
import type { Setup } from "../../scene/setup.ts";
import { writeAccess } from "../../shell/attributes.ts";
import type { Context } from "../../shell/feature.ts";
import type { Source } from "../../shell/load-task.ts";
import type { CurrentDraft } from "./current-draft.ts";
import { isLarge } from "./storage.ts";
import { text } from "./text.ts";
import { type Visit, Visits } from "./visits.ts";

/** Browsers limit how often the address may change, and how long it may be. */
const quietMilliseconds = 400;
const longestFragment = 8000;

/** The browser's fault, and not the link's. */
const isUnsupported = (error: unknown) => error instanceof LabError && error.code === "unsupported";

async function fragmentOf(setup: Setup): Promise<string> {
  // Unsealed, since people edit what they see in the address bar.
  const whole = isLarge(setup) ? undefined : await encodeLink(setup, false);
  return whole !== undefined && whole.length <= longestFragment
    ? whole
    : encodeIncompleteLink(setup);
}

export interface AddressBar {
  showTitle(): void;
  /** The user or a script has chosen another scene, which is about to replace this one. */
  leave(): void;
  setupChanged(): void;
}

export function followAddress(context: Context, keeper: CurrentDraft): AddressBar {
  const { host } = context;
  const visits = new Visits();
  let timer: number | undefined;
  /** The latest load that the browser asked for, while it is under way. */
  let navigation: object | undefined;
  /** A link stays in the address until the user changes the lab. */
  let changed = false;

  function record(): Setup | undefined {
    clearTimeout(timer);
    context.tell("flush");
    const setup = changed ? context.setup(false) : undefined;
    if (!setup) return undefined;
    // Only a draft has room for it.
    if (isLarge(setup)) keeper.adopt();
    keeper.keep();
    visits.record(setup, keeper.current?.id);
    return setup;
  }

  async function writeAddress(): Promise<void> {
    const setup = context.setup(false);
    const { visit } = history.state ?? {};
    if (!setup) return;
    if (isLarge(setup)) keeper.adopt();
    visits.record(setup, keeper.current?.id);
    const fragment = await fragmentOf(setup);
    if (!navigation && history.state?.visit === visit)
      history.replaceState(history.state, "", `#${fragment}`);
  }

  function load(source: Source, loaded = () => {}, describe?: (error: unknown) => string) {
    const own = navigation;
    return host.load(source, {
      describe,
      followsHistory: true,
      accepted(setup) {
        writeAccess(host.element, setup);
        host.setPlaying(!setup.paused && !prefersStillness());
      },
      installed() {
        loaded();
        if (navigation === own) navigation = undefined;
      },
    });
  }

  function openAddress(): Promise<void> {
    let decoded = false;
    return load(
      async () => {
        const setup = await decodeLink(location.hash);
        decoded = true;
        const { scene } = setup;
        return { ...setup, scene: typeof scene === "string" ? scene.toLowerCase() : scene };
      },
      undefined,
      (error) =>
        decoded && !isUnsupported(error)
          ? text.damagedLink({ cause: explain(error) })
          : explain(error),
    );
  }

  /** Undefined if nothing is left of it. */
  function openVisit({ draft: id, recipe: setup }: Visit): Promise<void> | undefined {
    const draft = id === undefined ? undefined : keeper.drafts.find(id);
    if (draft)
      return load(
        async ({ signal }) => ({
          ...(await keeper.drafts.read(draft, signal)),
          paused: setup?.paused,
        }),
        () => keeper.resume(draft),
      );
    return setup?.scene === undefined ? undefined : load(async () => setup as Setup);
  }

  async function open(first: boolean): Promise<void> {
    const own = {};
    navigation = own;
    changed = false;
    const visit = visits.current;
    const hasAddress = location.hash.length > 1 || !first;
    await ((visit && openVisit(visit)) ?? (hasAddress ? openAddress() : host.ready)).catch(
      () => {},
    );
    if (navigation === own) navigation = undefined;
  }

  const leave = () => {
    // A choice has overtaken the browser's own.
    const isShown = !navigation;
    navigation = undefined;
    changed = isShown;
    record();
    // In a frame, Back belongs to the page around it, unless work would be out of reach.
    if (isShown && (window.top === window || keeper.current)) visits.push();
  };

  const showTitle = () => {
    if (context.playback) document.title = `${titleOf(context.playback)} · Springlab`;
  };

  const setupChanged = () => {
    showTitle();
    clearTimeout(timer);
    if (navigation) return;
    changed = true;
    // A sandbox may forbid changing the address, which loses nothing but a convenience.
    timer = setTimeout(() => writeAddress().catch(() => {}), quietMilliseconds);
  };

  // Safari on a phone has only the second, and a tab that is put away may get neither.
  for (const type of ["beforeunload", "pagehide"]) addEventListener(type, record);
  document.addEventListener("visibilitychange", () => document.hidden && keeper.keep());
  keeper.drafts.keepInBrowser();
  addEventListener("popstate", () => {
    if (!visits.moved) return;
    record();
    visits.follow();
    open(false);
  });
  open(true);
  return { leave, setupChanged, showTitle };
}
