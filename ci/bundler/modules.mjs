// What `import "springlab/element"` and `import "springlab/player"` give. web/page/origin.ts reads
// the global that they set.

/** The text of each file, by name. `script` is that of springlab.js. */
export function bundlerModules(script) {
  return {
    "element.mjs": `import "./springlab.js";
globalThis.springlabBundle = { source: () => import("./source.mjs") };
`,
    "player.mjs": `import "./springlab-player.js";
globalThis.springlabBundle ??= {};
`,
    // Loaded only when someone saves an offline copy.
    "source.mjs": `export default ${JSON.stringify(script)};\n`,
  };
}
