// The "generated:" modules that web/generated.d.ts declares.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { buildSync } from "esbuild";

function readScenes() {
  const names = readdirSync("web/scenes").map((file) => basename(file, ".json"));
  return Object.fromEntries(
    names.sort().map((name) => [name, JSON.parse(readFileSync(`web/scenes/${name}.json`, "utf8"))]),
  );
}

function styleSheet({ path }) {
  const options = { entryPoints: [path], bundle: true, minify: true, write: false };
  const [{ text }] = buildSync({ ...options, external: ["*.woff2"] }).outputFiles;
  // Temml's has a font for script letters, and a picture, which would each be a request.
  return { contents: text.replace(/@font-face\{.*?\}|\.tml-cancelto\{.*?\}/g, ""), loader: "text" };
}

/** As it loads, uPlot throws on a browser language such as "C". The labs format their own numbers. */
function uPlot({ path }) {
  const [before, after] = readFileSync(path, "utf8").split("domEnv ? nav.language : 'en-US'");
  if (after === undefined) throw new Error("uPlot has changed: see whether it needs this patch.");
  return { contents: `${before}"en-US"${after}` };
}

/** Raw HTML is shown as text, so micromark need not recognise it. */
const noRawHtml = () => ({
  contents: `export const htmlFlow = { tokenize: (effects, ok, nok) => nok }, htmlText = htmlFlow;`,
});

/** No minifier touches the indentation inside a template. Its line break still counts as a space. */
function unindented({ path }) {
  const source = readFileSync(path, "utf8");
  return source.includes("html`") ? { contents: source.replace(/^ +/gm, ""), loader: "ts" } : null;
}

/** `wasm` is the path of an Emscripten output, without its ending. */
export function generated(wasm) {
  const modules = {
    scenes: () => ({ contents: JSON.stringify(readScenes()), loader: "json" }),
    page: () => ({ contents: readFileSync("shell.html"), loader: "text" }),
    wasm: () => ({
      contents: `export { default as instantiate } from "generated:glue";
                 export { default as compressed } from "generated:binary";`,
    }),
    glue: () => ({ contents: readFileSync(`${wasm}.js`) }),
    binary: () => ({ contents: readFileSync(`${wasm}.wasm.xz`), loader: "binary" }),
    empty: () => ({ contents: "" }),
  };
  return {
    name: "generated",
    setup(build) {
      build.onResolve({ filter: /^generated:/ }, ({ path }) => ({
        path: path.split(":")[1],
        namespace: "generated",
      }));
      // xz-decompress wants it only in a Node that is older than ours.
      build.onResolve({ filter: /^stream\/web$/ }, () => ({
        path: "empty",
        namespace: "generated",
      }));
      build.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => modules[path]());
      build.onLoad({ filter: /uPlot\.esm\.js$/ }, uPlot);
      build.onLoad({ filter: /commonmark.lib.html-(flow|text)\.js$/ }, noRawHtml);
      build.onLoad({ filter: /\.ts$/ }, unindented);
      build.onLoad({ filter: /\.css$/ }, styleSheet);
    },
  };
}
