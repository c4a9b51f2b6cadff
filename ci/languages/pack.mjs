// The built forms of a translation.
import { gzipSync } from "node:zlib";

/** Keys would be a third of its size. See Translation, in web/text/language.ts. */
function shortened(translation, { messages, phrases, web }) {
  const sections = new Map();
  for (const key of Object.keys(messages)) {
    const [, name, id] = /^(.*)\.([^.]*)$/.exec(key);
    sections.set(name, [...(sections.get(name) ?? []), id]);
  }
  return Object.fromEntries([
    ...[...sections].map(([name, ids]) => [
      web.sectionKey(name, ids),
      ids.map((id) => translation[`${name}.${id}`] ?? null),
    ]),
    ...phrases.map((each) => [web.hashOf(each), translation[each]]),
  ]);
}

/** `script` is for dist/lang, and `element` for index.html. */
export function packLanguage(tag, translation, english) {
  const short = shortened(translation, english);
  const packed = gzipSync(JSON.stringify(short), { level: 9 }).toString("base64");
  return {
    // With a byte order mark, a script is read as UTF-8 whatever the page's encoding.
    script: `\ufeff${english.web.languageScript(tag, short)}`,
    element: `<script type="application/gzip" lang="${tag}" data-springlab-language>${packed}</script>`,
  };
}
