// Usage: node ci/languages/main.mjs [TAG], after a build.
// Lists what each translation lacks, and fails on what it has wrong. With a tag, it prints the
// English that is left to translate into that language, as JSON.
import { compare } from "./compare.mjs";
import { readEnglish, readTranslations } from "./english.mjs";

const english = await readEnglish("build/wasm/engine");
const translations = new Map(readTranslations());
const [wanted] = process.argv.slice(2);

if (wanted) {
  console.log(JSON.stringify(compare(translations.get(wanted) ?? {}, english).missing, null, 2));
} else {
  for (const [tag, translation] of translations) {
    const { missing, faults } = compare(translation, english);
    for (const key of Object.keys(missing))
      console.log(`${tag}: ${JSON.stringify(key)} is missing, and is shown in English`);
    for (const fault of faults) console.error(`${tag}: ${fault}`);
    if (faults.length > 0) process.exitCode = 1;
  }
}
