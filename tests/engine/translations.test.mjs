import assert from "node:assert/strict";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { compare } from "../../ci/languages/compare.mjs";
import { readEnglish, readTranslations } from "../../ci/languages/english.mjs";
import { packLanguage } from "../../ci/languages/pack.mjs";

const english = await readEnglish("build/wasm/engine");
const { web } = english;

test("German, Spanish and Chinese are shipped", () => {
  assert.deepEqual(
    readTranslations().map(([tag]) => tag),
    ["de", "es", "zh"],
  );
});

test("a packed language gives what it has, and English for the rest", (t) => {
  const say = web.section("trial", { first: "One", second: "Two {name}", third: "Three" });
  const known = { ...english, messages: web.englishMessages() };
  const own = { "trial.second": "</script> {name}", "trial.third": "Drei", Mass: "Masse" };
  runInThisContext(packLanguage("de", own, known).script);
  web.useLanguage("de-AT");
  t.after(() => web.useLanguage("en"));
  assert.deepEqual(
    [
      say.first(),
      say.second({ name: "b" }),
      say.third(),
      ...["Mass", "Mine", "constructor"].map(web.phrase),
    ],
    ["One", "</script> b", "Drei", "Masse", "Mine", "constructor"],
  );
  // In another release the section has other messages, which must not take their neighbours' words.
  assert.equal(web.section("trial", { zeroth: "Zero", first: "One" }).first(), "One");
});

test("a translation's gaps are listed, and its faults named", () => {
  const messages = { a: "A {x}", b: "B", c: { one: "a pin", other: "{count} pins" }, d: "D" };
  const given = {
    a: "A {y}",
    c: { one: "{pin}", other: "{count}" },
    d: "",
    gone: "G",
    "At $x$": "Bei x",
  };
  assert.deepEqual(compare(given, { messages, phrases: ["At $x$", "Mass"] }), {
    missing: { b: "B", Mass: "Mass" },
    faults: [
      '"a" must have {x}',
      '"c" has the unknown parameter {pin}',
      '"d" has no text',
      '"gone" is no longer used, or its English has changed',
      '"At $x$" must have $ $',
    ],
  });
});
