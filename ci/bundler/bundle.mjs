import { build } from "esbuild";
import { generated } from "./plugins.mjs";

/** Returns the code, and the npm packages that went into it. */
export async function bundle(wasm, options) {
  const { outputFiles, metafile } = await build({
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    format: "esm",
    target: "es2022",
    legalComments: "none",
    loader: { ".woff2": "binary" },
    // Its usual entry adds 10 kB of macros, most of them for chemistry.
    alias: { temml: "temml/temml.js" },
    ...options,
    plugins: [...(options.plugins ?? []), generated(wasm)],
  });
  const folders = Object.keys(metafile.inputs).map(
    (path) => /^node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1],
  );
  return { code: outputFiles[0].text, packages: [...new Set(folders.filter(Boolean))].sort() };
}

/** Loads modules of web/ into this process, for the schema and for tests of the parts. */
export async function importSource(wasm, ...paths) {
  const contents = paths.map((path) => `export * from "./web/${path}";`).join("\n");
  const { code } = await bundle(wasm, { stdin: { contents, resolveDir: "." }, minify: false });
  return import(`data:text/javascript,${encodeURIComponent(code)}`);
}
