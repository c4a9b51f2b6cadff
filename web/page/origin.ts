// Where this script came from, which is known only while it first runs.

/** The function that the build wraps the whole script in. See ci/bundler/main.mjs. */
declare const springlabScript: () => void;

const script = document.currentScript as HTMLScriptElement | null;

/** True in index.html and in offline copies, as opposed to someone else's page. */
export const ownsPage = script?.hasAttribute("data-springlab-page") ?? false;

/** The address of the full lab: this page, or the index.html beside the script. */
export function labAddress(): string {
  const address = new URL(location.href);
  address.hash = "";
  return ownsPage || !script?.src.match(/^(https?|file):/)
    ? address.href
    : new URL("index.html", script.src).href;
}

/** The script's own text, for an offline copy. It needs no request, so it works from disk too. */
export function ownSource(): string {
  return `(${springlabScript})();`;
}
