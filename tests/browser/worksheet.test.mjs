// Worksheets in the page: for a student, in an embed and the player, and for a lecturer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import axe from "axe-core";
import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { mark, valuesFor } from "../../dist/engine.mjs";
import { periodOf, worksheetScene } from "../engine/worksheet-scene.mjs";
import { link, openShare, reload, save } from "./sharing.mjs";
import { button, get, hostPage, openPanel, script, useBrowser, whenReady } from "./support.mjs";
import { answer, begin, choose, goTo, linkTo, wordsOf } from "./worksheets.mjs";

const rig = useBrowser("--disable-3d-apis");
const still = { reducedMotion: "reduce" };
const scene = worksheetScene();
const { k } = await valuesFor(scene, "ab1");
const period = periodOf(0.5, k);

const element = (content, attributes = "") =>
  `<spring-lab paused ${attributes}><script type="application/json">${JSON.stringify(content).replaceAll("<", "\\u003c")}</script></spring-lab>`;

/** With whatever is packed in it unpacked. A box would show the value to four digits. */
function assertKeptFrom(where, written) {
  const unpacked = written.replace(/H4sI[\w-]+/g, (packed) =>
    gunzipSync(Buffer.from(packed, "base64url")),
  );
  for (const form of [String(k), k.toPrecision(4)])
    assert.ok(!unpacked.includes(form), `${where} has ${form}`);
}

/** All the text and the boxes' values, but not the positions in styles. */
const shown = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("spring-lab")]
      .flatMap((each) => [
        each.outerHTML,
        each.shadowRoot.innerHTML.replace(/ style="[^"]*"/g, ""),
        ...[...each.shadowRoot.querySelectorAll("input, textarea")].map(({ value }) => value),
      ])
      .join(),
  );

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => [id, nodes[0].html]),
    [],
  );
}

test("a student answers on a phone, and a reload loses nothing", async (t) => {
  const phone = {
    ...still,
    hasTouch: true,
    isMobile: true,
    viewport: { width: 320, height: 640 },
    colorScheme: "dark",
  };
  const page = await rig.lab(t, linkTo(scene), phone);
  assert.match(await wordsOf(page, ".side"), /not for exams/);
  await begin(page, " ");
  assert.match(await wordsOf(page, ".side"), /Type your student ID first/);
  await begin(page, "AB1");
  assert.deepEqual([await get(page, "k"), await get(page, "m")], [k, 0.5]);
  assert.equal(await page.locator(".side strong").textContent(), "mass");
  assert.equal(await page.locator(".control").count(), 2);

  await button(page, "Next").click();
  assert.equal(await page.locator(".side math").textContent(), "T");
  assert.match(
    await answer(page, "1.4 kg"),
    /^"kg" is not a unit that fits here.*3 attempts left$/,
  );
  const [low, high] = [await answer(page, "0.1"), await answer(page, "9")];
  assert.deepEqual(
    [low, high],
    ["Not right 2 points · 2 attempts left", "Not right 2 points · 1 attempt left"],
  );
  assert.equal(await answer(page, "9"), high);
  await page.evaluate(() => lab.simulation.set("m", 2));
  assert.match(await wordsOf(page, ".moved"), /is for m = 0.5 kg/);
  await reload(page);
  assert.deepEqual([await wordsOf(page, ".outcome"), await get(page, "m")], [high, 2]);
  assert.equal(await answer(page, `${period.toFixed(2).replace(".", ",")} s`), "Right 2 points");

  await button(page, "Next").click();
  assert.equal(await page.getByRole("button", { name: /^(Measure|Edit|Solver)$/ }).count(), 0);
  assert.equal(await choose(page, "Shorter"), "Not right 1 point Try it.");
  await assertAccessible(page);
  assert.ok(await page.locator(".lab").evaluate((box) => box.scrollWidth <= box.clientWidth));
  await button(page, "Next").click();
  await page.getByLabel("Your answer").fill("More <b>inertia</b>");
  await reload(page);
  assert.equal(await page.getByLabel("Your answer").inputValue(), "More <b>inertia</b>");
  await button(page, "Finish").click();
  assert.match(
    await wordsOf(page, ".side"),
    /2 out of 3 Step 2 Right Step 3 Not right Step 4 Kept/,
  );
  const file = JSON.parse(readFileSync(await save(page, "Download your answers"), "utf8"));
  const given = Object.fromEntries(file.answers.map(({ id, given }) => [id, given]));
  assert.deepEqual(
    [(await mark(scene, file.student, given)).score, given.why],
    [2, "More <b>inertia</b>"],
  );

  await button(page, "Change ID").click();
  await begin(page, "cd2");
  assert.equal(await page.locator(".markers :is(.right, .wrong, .kept)").count(), 0);
  assert.equal(await get(page, "k"), (await valuesFor(scene, "cd2")).k);
});

test("a student's values are written nowhere, and every copy opens with them", async (t) => {
  const page = await rig.lab(t, "", still);
  await openShare(page, "File");
  const saved = {
    name: "sheet.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(scene)),
  };
  await page.locator("input[type=file]").setInputFiles(saved);
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["change", "answer", "error"])
      lab.addEventListener(type, ({ detail }) => heard.push(detail));
  });
  await begin(page, "ab1");
  await goTo(page, 2);
  await answer(page, "3");
  await page.evaluate(() => lab.simulation.step(30));
  const offered = await page.locator(".tabs button").allTextContents();
  assert.deepEqual(
    offered.filter((name) => /Edit|Maths/.test(name)),
    [],
  );
  for (const drawer of ["Measure", "Solver"]) {
    await openPanel(page, drawer);
    await page.locator(".drawer select").first().waitFor();
    assert.doesNotMatch(await wordsOf(page, ".drawer"), /Modes|Kinetic|Force|stable/);
    assertKeptFrom(drawer, await shown(page));
  }
  // After this no list of values gives the model, so the whole scene is written out.
  await page.evaluate(() => lab.simulation.setMass("bob", 0.7));

  await openShare(page, "Embed");
  await page.locator(".preview spring-lab").waitFor();
  assertKeptFrom("Share", await shown(page));
  await openShare(page, "File");
  const [json, html] = [
    await save(page, "Save scene"),
    await save(page, "Download as one HTML file"),
  ];
  const fromNow = await link(page, { state: true });
  await page.waitForURL(/_student=ab1/);
  const written = {
    link: fromNow,
    scene: readFileSync(json, "utf8"),
    page: /<spring-lab .*?<\/spring-lab>/s.exec(readFileSync(html, "utf8"))[0],
    address: page.url(),
    storage: await page.evaluate(() =>
      JSON.stringify([localStorage, sessionStorage, history.state]),
    ),
    script: await page.evaluate(() => JSON.stringify(lab.simulation.toScene())),
  };
  assert.match(written.storage, /springlab\.draft/);
  for (const [where, content] of Object.entries(written)) {
    assertKeptFrom(where, content);
    assert.match(content, /ab1/, where);
  }
  assertKeptFrom("an event", await page.evaluate(() => JSON.stringify(heard)));

  for (const address of [`${fromNow}&k=3`, `file://${html}`]) {
    await page.goto(address);
    await whenReady(page);
    assert.equal(await get(page, "k"), k);
  }
  await page.evaluate((text) => lab.load(JSON.parse(text)), written.scene);
  assert.equal(await get(page, "k"), k);
});

test("an embed stores nothing and fires answer, and the player keeps the values", async (t) => {
  const page = await rig.host(t, element(scene, 'student="AB1"'));
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("answer", ({ detail }) => heard.push(detail));
  });
  assert.equal(await button(page, "Change ID").count(), 0);
  await goTo(page, 2);
  await answer(page, String(period));
  await goTo(page, 3);
  await choose(page, "Shorter");
  await goTo(page, 4);
  await answer(page, "So");
  assert.deepEqual(await page.evaluate(() => heard), [
    { id: "period", given: String(period), right: true, score: 2, outOf: 3 },
    { id: "more", given: 0, right: false, score: 2, outOf: 3 },
    { id: "why", given: "So", right: undefined, score: 2, outOf: 3 },
  ]);
  const kept = async () => [
    localStorage.length,
    sessionStorage.length,
    (await indexedDB.databases()).length,
    location.hash,
  ];
  assert.deepEqual(await page.evaluate(kept), [0, 0, 0, ""]);
  await page.evaluate(() => lab.setAttribute("student", "cd2") ?? lab.ready);
  assert.match(await wordsOf(page, ".side"), /Step 1 of 4 Student cd2/);
  assert.deepEqual(
    [await get(page, "k"), await get(page, "m")],
    [(await valuesFor(scene, "cd2")).k, 0.5],
  );

  const player = script.replace("springlab.js", "springlab-player.js");
  await page.goto(
    rig.site.publish(hostPage(player + element(scene, 'student="ab1" values="k=3"'))),
  );
  await whenReady(page);
  assert.equal(await get(page, "k"), k);
  assert.equal(
    await page.locator(".side, .energy, [data-control=k] :is(input, button)").count(),
    0,
  );
  assertKeptFrom("the player", (await shown(page)) + (await link(page)));
});

test("Markdown and TeX are typeset under a strict policy, and stay text", async (t) => {
  const text = [
    "# Head",
    '<img src="/a" onerror="window.injected=1"> <script>window.injected=1</script> &lt;',
    "![far](/b) [bad](javascript:window.injected=1) [near](#scene=beats) [good](https://example.edu/?a&b)",
    "$a_1 * b_2 * c$ costs $5 or $6, \\$7, `$x$` and \\(y\\)",
    "$$\\prescript{a}{b}{X} \\color{red}{\\frac{1}{2}} \\pmb{z}$$",
    "$\\href{javascript:1}{x}$ $\\includegraphics{/c}$ $\\def\\a{\\a\\a}\\a$ $\\frac{$",
  ].join("\n\n");
  const hostile = worksheetScene(
    { vary: {}, steps: [{ text }] },
    { description: text, view: { equations: ["\\omega^2"] } },
  );
  const policy = {
    "content-security-policy": "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'",
  };
  const page = await rig.visit(t, rig.site.publish(hostPage(script + element(hostile)), policy));
  await button(page, "Notes").click();
  assert.equal(await page.locator(".equations msup").count(), 1);
  for (const prose of await page.locator(".prose").all()) {
    const words = await prose.textContent();
    for (const kept of [
      '<img src="/a"',
      "<script>",
      "&lt;",
      "far bad near good",
      "costs $5 or $6, $7, $x$ and",
    ])
      assert.ok(words.includes(kept), kept);
    const counts = ["math", ".bad-tex", "h3", "em, img, script"].map((each) =>
      prose.locator(each).count(),
    );
    assert.deepEqual(await Promise.all(counts), [3, 4, 1, 0]);
    const links = await prose
      .locator("[href]")
      .evaluateAll((all) => all.map(({ href, rel }) => [href, rel]));
    assert.deepEqual(links, [["https://example.edu/?a&b", "noopener noreferrer"]]);
  }
  assert.equal(await page.locator(".prose").count(), 2);
  assert.equal(await page.evaluate(() => window.injected), undefined);
  assert.deepEqual(
    page.requests.filter((address) => /\/[abc]$/.test(address)),
    [],
  );
});

test("a lecturer writes one with no JSON, previews it, and marks 300 files", async (t) => {
  const page = await rig.lab(t, linkTo({ ...scene, worksheet: undefined }), still);
  const form = page.locator(".drawer");
  const fill = (label, typed) => form.getByLabel(label, { exact: true }).fill(typed);
  await openPanel(page, "Edit");
  await button(page, "Scene").click();
  await page.getByText("Write a worksheet").click();
  await fill("Text", "Find $T$.");
  assert.equal(await page.locator(".side math").count(), 1);
  await form.getByLabel("Question").selectOption("A number");
  await fill("Answer, as a formula", "2*pi*sqrt(m/K)");
  assert.match(
    await wordsOf(page, ".refused"),
    /unknown name "K" at character 13.*Did you mean "k"/,
  );
  assert.equal(await page.locator(".place mark").textContent(), "K");
  await fill("Answer, as a formula", "2*pi*sqrt(m/k)");
  await fill("Unit", "s");
  await fill("Attempts", "1.5");
  assert.match(await wordsOf(page, ".refused"), /Attempts must be a whole number/);
  await fill("Attempts", "2");
  await fill("Within, in %", "1,5");
  await form.getByText("The lab in this step").click();
  await form.getByRole("textbox", { name: "Mass" }).fill("0,5");
  await form.getByRole("checkbox", { name: "Damping" }).uncheck();
  assert.match(await form.innerText(), /It comes to 1\.405 s/);
  await assertAccessible(page);

  await button(page, "Add a step").click();
  await form.getByLabel("Question").selectOption("A choice");
  await fill("Choice 1", "No");
  await fill("Choice 2", "Yes");
  await form.getByLabel("Choice 2 is right").check();
  await button(page, "Remove step 1").click();
  await button(page, "Undo").click();
  await button(page, "Values").click();
  await form.getByRole("checkbox", { name: "Stiffness" }).check();
  await fill("From, Stiffness", "20");
  await fill("To, Stiffness", "30");
  await fill("In steps of, Stiffness", "0.5");

  await fill("Try it as the student", "ab1");
  await button(page, "Preview").click();
  const expected = {
    steps: [
      {
        text: "Find $T$.",
        question: { id: "q1", answer: "2*pi*sqrt(m/k)", unit: "s", attempts: 2, tolerance: 0.015 },
        set: { m: 0.5 },
        controls: ["m", "k"],
      },
      { text: "", question: { id: "q2", choices: ["No", "Yes"], correct: 1 } },
    ],
    vary: { k: { min: 20, max: 30, step: 0.5 } },
  };
  const rightFor = async (student) =>
    periodOf(0.5, (await valuesFor(worksheetScene(expected), student)).k).toFixed(3);
  assert.match(await answer(page, await rightFor("ab1")), /^Right/);
  await goTo(page, 2);
  await button(page, "Finish").click();
  const sample = JSON.parse(readFileSync(await save(page, "Download your answers"), "utf8"));
  await button(page, "End preview").click();
  await reload(page);
  const stored = await page.evaluate(() => Object.keys(localStorage).join());
  assert.ok(/draft/.test(stored) && !/answers/.test(stored), stored);
  const written = await page.evaluate(() => lab.simulation.toScene());
  assert.deepEqual([written.worksheet, written.nodes[1].mass], [expected, 1]);

  const files = [["broken.answers.json", "{"]];
  for (let at = 0; at < 300; at++) {
    const answers = [{ id: "q1", given: at % 2 ? "9" : await rightFor(`s${at}`), attempts: 1 }];
    files.push([`s${at}.answers.json`, JSON.stringify({ ...sample, student: `s${at}`, answers })]);
  }
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of all) dataTransfer.items.add(new File([content], name));
    lab.shadowRoot
      .querySelector(".scene")
      .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  await page.getByText("300 students marked.").waitFor();
  const late = {
    "late/a.json": strToU8(JSON.stringify(sample)),
    "again.json": strToU8(files[1][1]),
  };
  await form.locator("input[type=file]").setInputFiles({
    name: "class.zip",
    mimeType: "application/zip",
    buffer: Buffer.from(zipSync(late)),
  });
  await page.getByText("301 students marked.").waitFor();
  assert.match(
    await wordsOf(page, ".refusals"),
    /^broken\.answers\.json It is not.* again\.json It is from the same student as s0\.answers\.json/,
  );
  const { data } = Papa.parse(readFileSync(await save(page, "Download the marks"), "utf8"), {
    header: true,
    skipEmptyLines: true,
  });
  assert.deepEqual(
    data.map((row) => [row.Student, row.Score, row.Note]),
    [
      ["ab1", "1", ""],
      ...Array.from({ length: 300 }, (_, at) => [`s${at}`, at % 2 ? "0" : "1", ""]),
    ],
  );
});
