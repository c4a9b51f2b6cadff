// The shipped translations: who gets which, and that copies keep theirs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { readTranslations } from "../../ci/languages/english.mjs";
import { fieldText, link, reload, save, titled } from "./sharing.mjs";
import { button, get, hostPage, openPanel, useBrowser } from "./support.mjs";

const rig = useBrowser("--disable-3d-apis");
const { de, es, zh } = Object.fromEntries(readTranslations());
const title = "Double spring";
const tag = (file) => `<script src="/course/lab/${file}"></script>`;
const loaded = (page) => page.evaluate(() => Object.keys(globalThis.springlabLanguages ?? {}));
const box = (page, name) => page.locator(`input[type=text][name=${name}]`);

test("the page follows the link, then the browser, and unpacks only that language", async (t) => {
  const page = await rig.lab(t, "m1=1.5&paused", { locale: "de-AT" });
  await titled(page, de[title]);
  assert.deepEqual([await loaded(page), page.requests.length], [["de"], 1]);
  assert.equal(await box(page, "m1").inputValue(), "1,5");
  assert.doesNotMatch(await link(page), /_lang/);

  await openPanel(page, de["language.panel"]);
  await page.getByRole("button", { name: `Español ${de["language.machineMade"]}` }).click();
  await titled(page, es[title]);
  assert.equal(await page.title(), `${es[title]} · Springlab`);
  await page.getByText(es["energy.kinetic"]).first().waitFor();
  assert.match(await link(page), /scene=double-spring.*m1=1\.5.*_lang=es/);
  await page.waitForURL(/_lang=es/);
  await reload(page);
  await titled(page, es[title]);
  assert.deepEqual([await loaded(page), await get(page, "m1")], [["es"], 1.5]);

  for (const [wanted, words] of [
    ["ZH-cn", zh[title]],
    ["fi", title],
  ]) {
    await page.evaluate((given) => (location.hash = `paused&_lang=${given}`), wanted);
    await titled(page, words);
  }
});

test("a box reads numbers as its language writes them, and a link as English does", async (t) => {
  const page = await rig.lab(t, "scene=spring-network&stiffness=1.256&paused", { locale: "de" });
  assert.equal(await get(page, "stiffness"), 1.256);
  const type = async (typed) => {
    await box(page, "stiffness").fill(typed);
    await page.keyboard.press("Enter");
    return get(page, "stiffness");
  };
  assert.deepEqual([await type("2,125"), await type("2.5"), await type("3。5")], [2.125, 2.5, 3.5]);
  assert.equal(await type("2.125"), 3.5);
  await page.getByText("Meinst du 2125 oder 2,125?").waitFor();
});

test("the gallery finds textbook terms, charts have no English, and a worksheet can switch", async (t) => {
  const page = await rig.lab(t, "scene=building&paused", { locale: "zh" });
  await page.getByText("屋顶 位移").first().waitFor({ state: "attached" });
  await openPanel(page, zh["gallery.title"]);
  for (const [words, scene] of [
    ["单摆周期", "pendulum"],
    ["动量守恒", "carts"],
    ["damped", "damping"],
  ]) {
    await page.getByRole("searchbox").fill(words);
    await page.locator("[data-scene=sandbox]").waitFor({ state: "detached" });
    await page.locator(`[data-scene=${scene}]`).waitFor();
  }
  await page.getByRole("searchbox").fill("hooke");
  await page.locator(".library-entry").first().click();
  await page.locator("#student-id").fill("A1");
  await page.keyboard.press("Enter");
  await button(page, zh["worksheet.next"]).waitFor();
  await openPanel(page, zh["language.panel"]);
  await page.getByRole("button", { name: "English" }).click();
  await button(page, "Next").waitFor();
});

test("a word that stands for a value is shown and typed in the page's language", async (t) => {
  const page = await rig.lab(t, "scene=membrane&paused", { locale: "de" });
  const burst = box(page, "burst");
  assert.equal(await burst.inputValue(), "nie");
  for (const [typed, expected] of [
    ["0,5", 0.5],
    [" Nie", "never"],
  ]) {
    await burst.fill(typed);
    await burst.press("Enter");
    assert.equal(await get(page, "burst"), expected);
  }
});

test("elements follow the nearest lang, with its script before or after the lab's", async (t) => {
  const labs = ["", ' lang="zh-Hans"', ' lang="fr"', ' lang="es"']
    .map((lang) => `<spring-lab paused${lang}></spring-lab>`)
    .join("");
  const correction = `<script>springlabLanguages = { es: { "${title}": "Corregido" } }</script>`;
  const body = `${correction}${tag("lang/de.js")}${tag("springlab-player.js")}<div lang="de-CH">${labs}</div>`;
  const page = await rig.visit(
    t,
    rig.site.publish(hostPage(body), { "content-type": "text/html; charset=windows-1252" }),
  );
  for (const late of ["zh", "es"]) await page.addScriptTag({ url: `/course/lab/lang/${late}.js` });
  const titles = () =>
    page.locator(".scene").evaluateAll((all) => all.map((each) => each.ariaLabel));
  assert.deepEqual(await titles(), [de[title], zh[title], title, "Corregido"]);
  await page.locator("spring-lab").last().getByText(es["Mass 1"]).first().waitFor();
  await page.evaluate(() => (lab.parentElement.lang = "zh"));
  assert.equal((await titles())[0], zh[title]);
  // What a program reads stays in English.
  assert.equal(await page.evaluate(() => lab.simulation.toScene().title), title);
  await assert.rejects(
    page.evaluate(() => lab.simulation.set("m1", -1)),
    /must be a positive number/,
  );
});

test("snippets, an offline copy and a SCORM package keep their language", async (t) => {
  const page = await rig.lab(t, "paused", { locale: "de", reducedMotion: "reduce" });
  const inSpain = { locale: "es" };
  await openPanel(page, de["share.panel"]);
  await button(page, de["share.embed"]).click();
  for (const id of ["element", "iframe"]) {
    const snippet = await fieldText(page, id);
    const host = await rig.visit(t, rig.site.publish(hostPage(snippet)), inSpain);
    const lab = id === "iframe" ? host.frameLocator("iframe") : host;
    await lab.getByText(de["Mass 1"]).first().waitFor();
  }
  await button(page, de["share.file"]).click();
  const copy = pathToFileURL(await save(page, de["share.offline"])).href;
  await titled(await rig.visit(t, copy, { ...inSpain, offline: true }), de[title]);

  const worksheet = JSON.parse(readFileSync("web/features/worksheet/library/hookes-law.json"));
  await openPanel(page, de["gallery.title"]);
  await page.getByText(de[worksheet.title]).first().click();
  await page.getByText(de["worksheet.forTeachers"]).click();
  await button(page, de["worksheetAuthor.handOutTab"]).click();
  const files = unzipSync(readFileSync(await save(page, de["worksheetAuthor.scorm"])));
  const lesson = await rig.visit(t, rig.site.publish(strFromU8(files["index.html"])), inSpain);
  await titled(lesson, de[worksheet.title]);
});
