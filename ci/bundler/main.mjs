// Usage: node ci/bundler/main.mjs WASM_FOLDER
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";
import { minifySync } from "@swc/core";
import { readEnglish, readTranslations } from "../languages/english.mjs";
import { packLanguage } from "../languages/pack.mjs";
import { bundle } from "./bundle.mjs";
import { bundlerModules } from "./modules.mjs";
import { notices } from "./notices.mjs";
import { jsonSchema } from "./schema.mjs";

const [engineWasm, pageWasm] = ["engine", "page"].map((name) => join(process.argv[2], name));

/** A site that is rendered on a server imports the element there too. */
const onlyInPages = 'if(typeof customElements=="undefined")return;';

/**
 * The script is one named function, so that it can write itself into an offline copy. It is plain
 * ASCII with nothing that ends a script element, so it is safe inline and in any encoding.
 */
function classicScript({ code: bundled, packages }) {
  // A second minifier takes another 19 kB off the gzipped page.
  const { code } = minifySync(bundled, {
    ecma: 2022,
    compress: { passes: 3 },
    mangle: true,
    format: { asciiOnly: true },
  });
  const body = `${notices(packages, `${pageWasm}.notices`)}"use strict";\n${onlyInPages}\n${code}`;
  const safe = body
    .replace(
      /[\u0080-\uffff]/g,
      (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
    )
    .replace(/<(?=!--|\/script)/gi, "\\x3c");
  const whole = `(function springlabScript(){\n${safe}})();\n`;
  // Throws if the escapes have broken its syntax.
  new Script(whole);
  return whole;
}

/** The files of web/api import only each other, so they can be joined. */
function publicTypes() {
  return readdirSync("web/api")
    .map((name) => readFileSync(join("web/api", name), "utf8").replace(/^import [^;]*;\n+/gm, ""))
    .join("\n");
}

mkdirSync("dist/lang", { recursive: true });

const engine = await bundle(engineWasm, { entryPoints: ["web/entries/engine.ts"] });
writeFileSync("dist/engine.mjs", notices(engine.packages, `${engineWasm}.notices`) + engine.code);
writeFileSync("dist/engine.d.mts", publicTypes());
writeFileSync(
  "dist/scene.schema.json",
  `${JSON.stringify(await jsonSchema(engineWasm), null, 2)}\n`,
);

const [script, player] = await Promise.all(
  ["full", "player"].map(async (entry) =>
    classicScript(
      await bundle(pageWasm, { entryPoints: [`web/entries/${entry}.ts`], format: "iife" }),
    ),
  ),
);
writeFileSync("dist/springlab-player.js", player);
writeFileSync("dist/springlab.js", script);
for (const [name, text] of Object.entries(bundlerModules(script)))
  writeFileSync(join("dist", name), text);

const english = await readEnglish(engineWasm);
const packs = readTranslations().map(([tag, translation]) => {
  const pack = packLanguage(tag, translation, english);
  writeFileSync(`dist/lang/${tag}.js`, pack.script);
  return `${pack.element}\n    `;
});
writeFileSync(
  "dist/index.html",
  readFileSync("shell.html", "utf8").replace(
    /(<script data-springlab-page) src="springlab.js">/,
    (_, start) => `${packs.join("")}${start}>${script}`,
  ),
);
copyFileSync("web/course.html", "dist/course.html");
writeFileSync(
  "dist/springlab.d.ts",
  readFileSync("web/element.d.ts", "utf8").replace("./api.js", "./engine.mjs"),
);
