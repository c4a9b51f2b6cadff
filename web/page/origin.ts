// Where this script came from, which is known only while it first runs.

/** The function that the build wraps the whole script in. See ci/bundler/main.mjs. */
declare const springlabScript: () => void;

declare global {
  /** Set by the modules for bundlers. See ci/bundler/modules.mjs. */
  var springlabBundle: { source?(): Promise<{ default: string }> } | undefined;
}

const script = document.currentScript as HTMLScriptElement | null;

/** True in index.html and in offline copies, as opposed to someone else's page. */
export const ownsPage = script?.hasAttribute("data-springlab-page") ?? false;

/** The running script is then someone else's, with no lab beside it. */
function bundle() {
  const isOwn = ownsPage || /\/springlab(-player)?\.js([?#]|$)/.test(script?.src ?? "");
  return isOwn ? undefined : globalThis.springlabBundle;
}

/**
 * The address of the full lab: this page, the one that the page names, or the index.html beside
 * the script. Empty if there is none.
 */
export function labAddress(): string {
  const named = document.querySelector<HTMLLinkElement>('link[rel="springlab"][href]')?.href;
  const isBeside = !bundle() && script?.src.match(/^(https?|file):/);
  const address = ownsPage
    ? location.href
    : (named ?? (isBeside ? new URL("index.html", script?.src).href : ""));
  return address.replace(/#.*/, "");
}

/**
 * The script's own text, for an offline copy. It needs no request, so it works from disk too. But a
 * bundler rewrites the running code to need its own helpers, so that has a copy of the text.
 */
export async function ownSource(): Promise<string> {
  return (await bundle()?.source?.())?.default ?? `(${springlabScript})();`;
}
