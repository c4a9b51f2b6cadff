import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import Papa from "papaparse";
import temml from "temml";
import { importSource } from "../../ci/bundler/bundle.mjs";
import { createSimulation, mark, sceneNames, valuesFor } from "../../dist/engine.mjs";
import { periodOf, worksheetScene } from "./worksheet-scene.mjs";

const parts = await importSource(
  "build/wasm/engine",
  "engine/load.ts",
  "scene/experiment.ts",
  "scene/opening.ts",
  "scene/work.ts",
  "scene/worksheet/formula.ts",
  "scene/worksheet/student.ts",
  "worksheet/answer-file.ts",
  "worksheet/class-marks.ts",
  "worksheet/key.ts",
  "worksheet/scorm-session.ts",
  "worksheet/suspend-data.ts",
  "worksheet/typed-answer.ts",
);
const core = await parts.loadCore();

const asking = (question, more) =>
  worksheetScene({ steps: [{ text: "", question: { id: "q", ...question }, ...more }] });
const evaluate = (source) =>
  parts.parseFormula(source, ["m", "k"]).evaluate((name) => ({ m: 2, k: 8 })[name]);

test("a student's values are those of the first release", async () => {
  const { vary, students } = JSON.parse(readFileSync("tests/fixtures/student-values.json", "utf8"));
  for (const [student, values] of students)
    assert.deepEqual(await valuesFor(worksheetScene({ vary }), student), values, student);
});

test("case and outer spaces of an ID do not count, and IDs in a row spread evenly", async () => {
  const scene = worksheetScene();
  for (const same of [
    ["ab12", " AB12\t", "ａｂ１２"],
    ["Straße", "STRASSE"],
    ["é", "E\u0301"],
  ])
    for (const id of same)
      assert.deepEqual(await valuesFor(scene, id), await valuesFor(scene, same[0]));
  for (const bad of ["", "  ", 7, undefined, "x".repeat(256)])
    await assert.rejects(valuesFor(scene, bad), { code: "invalid-value" });
  await assert.rejects(valuesFor("beats", "a"), { code: "invalid-scene", message: /no worksheet/ });

  const range = { min: -0.3, max: 0.6, step: 0.1 };
  const counts = new Map();
  for (let id = 0; id < 10_000; id++) {
    const pair = [...parts.ownValues({ vary: { a: range, b: range } }, `s${id}`).values()];
    counts.set(String(pair), (counts.get(String(pair)) ?? 0) + 1);
  }
  const tenths = Array.from({ length: 10 }, (_, at) => (at - 3) / 10);
  const pairs = tenths.flatMap((a) => tenths.map((b) => `${a},${b}`));
  assert.deepEqual([...counts.keys()].sort(), pairs.sort());
  // χ² with 99 degrees of freedom passes 149 once in a thousand.
  assert.ok([...counts.values()].reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0) < 149);
});

test("a formula is arithmetic, with powers as in mathematics", () => {
  const expected = {
    "2^3^2": 512,
    "-2^2": -4,
    "(-2)^2": 4,
    "2^-1": 0.5,
    "2*-m^2": -8,
    "-sqrt(k/m)^2": -4,
    "k/m/2 - 1 - 1": 0,
    "1.5e1 + .5 + 2.": 17.5,
    " ( k ) ^ ( 1/3 ) ": 2,
    "abs(ln(exp(-3))) + log10(100)": 5,
    "sin(pi/2) + cos(0) + tan(atan(3)) + asin(1)/acos(0)": 6,
  };
  for (const [source, value] of Object.entries(expected))
    assert.ok(Math.abs(evaluate(source) - value) < 1e-12, source);

  // JavaScript's ** groups from the right too, and a sign before its base needs brackets there.
  const { sum } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom("m", "k", "3", "0.5"),
      tie("sum").map((inner) => `(${inner})`),
    ),
    sum: fc
      .tuple(
        tie("atom"),
        fc.array(fc.tuple(fc.constantFrom(..."+-*/^"), tie("atom")), { maxLength: 4 }),
      )
      .map((pieces) => pieces.flat(2).join("")),
  }));
  const agrees = (source) =>
    Object.is(evaluate(source), Function("m", "k", `return ${source.replaceAll("^", "**")}`)(2, 8));
  fc.assert(fc.property(sum, agrees), { seed: 1, numRuns: 300 });
});

test("any other formula is refused, with its place", async () => {
  const places = {
    "2*pi*sqr(m/k)": [6, /unknown function "sqr".*Did you mean sqrt|"sqrt"/],
    "2*pi*sqrt(m/k": [10, /never closes/],
    "m)": [2, /not open/],
    "2pi": [2, /operator/],
    "2 m": [3, /operator/],
    "(m k+1)": [4, /operator/],
    "sqrt(m k)": [8, /operator/],
    "m(k)": [2, /operator/],
    "(m+1)(k)": [6, /operator/],
    "m*": [3, /number or a name/],
    "sqrt()": [6, /number or a name/],
    "m**2": [2, /cannot have/],
    "1,5": [2, /comma/],
    "m.constructor": [2, /cannot have/],
    "m[0]": [2, /cannot have/],
    "m % 2": [3, /cannot have/],
    "sqrt m": [6, /operator/],
    "2*sqrt": [3, /brackets/],
    "1+K": [3, /unknown name "K"/],
    true: [1, /unknown name/],
    this: [1, /./],
    "constructor(1)": [1, /unknown function/],
    method: [1, /unknown name/],
    " ": [1, /empty/],
  };
  for (const [answer, [place, message]] of Object.entries(places))
    await assert.rejects(createSimulation(asking({ answer })), (error) => {
      assert.deepEqual(
        [answer, error.code, error.path, error.params.place],
        [answer, "invalid-scene", "worksheet.steps[0].question.answer", place],
      );
      assert.match(error.message, message);
      return true;
    });

  const junk = fc.string({
    unit: fc.constantFrom(..."mk12.e+-*/^() ", "sqrt", "pi", "this"),
    maxLength: 9,
  });
  const isReadOrPlaced = (source) => {
    try {
      return typeof evaluate(source) === "number";
    } catch ({ params }) {
      return params.place >= 1 && params.place <= source.length + 1;
    }
  };
  fc.assert(fc.property(junk, isReadOrPlaced), { seed: 2, numRuns: 5000 });
});

test("a worksheet that does not fit its scene is refused by its path", async () => {
  const twice = { text: "", question: { id: "q", written: true } };
  const cases = [
    [worksheetScene({ vary: { K: { min: 1, max: 2 } } }), "vary.K"],
    [worksheetScene({ vary: { method: { min: 1, max: 2 } } }), "vary.method"],
    [worksheetScene({ vary: { m: { min: -1, max: 2 } } }), "vary.m"],
    [worksheetScene({ vary: { k: { min: 3, max: 2 } } }), "vary.k.max"],
    [worksheetScene({ vary: { k: { min: 1, max: 2, step: 0 } } }), "vary.k.step"],
    [worksheetScene({ steps: [twice, twice] }), "steps[1].question.id"],
    [asking({}), "steps[0].question"],
    [asking({ answer: "1", written: true }), "steps[0].question"],
    [asking({ choices: ["a"], correct: 0 }), "steps[0].question.choices"],
    [asking({ choices: ["a", "b"], correct: 2 }), "steps[0].question.correct"],
    [asking({ answer: "1", attempts: 0 }), "steps[0].question.attempts"],
    [asking({ answer: "1" }, { set: { m: 0 } }), "steps[0].set.m"],
    [asking({ answer: "1" }, { set: { mass: 1 } }), "steps[0].set"],
    [asking({ answer: "1" }, { controls: ["x"] }), "steps[0].controls"],
  ];
  for (const [scene, path] of cases)
    await assert.rejects(createSimulation(scene), {
      code: "invalid-scene",
      path: `worksheet.${path}`,
    });
});

test("answers are marked at the student's values and each step's own", async () => {
  const scene = worksheetScene();
  scene.worksheet.steps.push({
    text: "",
    set: { m: 2 },
    question: { id: "__proto__", answer: "m - 2", absoluteTolerance: 0.1, points: 0.5 },
  });
  const period = periodOf(0.5, (await valuesFor(scene, "ab1")).k);
  const answers = [
    ["period", period.toFixed(2).replace(".", ",")],
    ["more", 1],
    ["why", "So"],
    ["__proto__", "-0.1"],
  ];
  assert.deepEqual(await mark(scene, " AB1", Object.fromEntries(answers)), {
    score: 3.5,
    outOf: 3.5,
    right: Object.fromEntries([
      ["period", true],
      ["more", true],
      ["__proto__", true],
    ]),
  });
  const scores = [
    [{ period: period * 1.0199 }, 2],
    [{ period: period * 1.0201 }, 0],
    [{ period: period * 0.9799 }, 0],
    [{ period: "soon", more: "Longer" }, 1],
    [{ period: [period], more: "1" }, 1],
    [{ more: "" }, 0],
    [{}, 0],
  ];
  for (const [given, score] of scores) assert.equal((await mark(scene, "ab1", given)).score, score);
  assert.equal((await mark(asking({ answer: "1/0" }), "a", { q: "1" })).score, 0);
  await assert.rejects(mark(scene, "ab1", null), { code: "invalid-value" });
});

test("a number is read as people type it, or the cause is named", () => {
  const same = {
    s: [
      "1.41",
      "1,41",
      " 1.41 s ",
      "1.41s",
      "1.41e0",
      "141E-2 s",
      "T = 1,41 s",
      "≈1.41",
      "１．４１",
      "+1.41",
      "1410 ms",
      "1.41 sec",
      "1.41 Seconds.",
      "1.41 S",
      "1.41 ± 0.02 s",
      "(1,41 +/- 0,02) s",
      "0.141×10^1",
      "14.1 · 10⁻¹ s",
      "141/100",
    ],
    m: ["141 cm", "1410mm", "1.41 metres"],
    "N/m": ["1.41 N/m", "1.41 N m^-1", "1.41 N·m⁻¹", "1.41 n/m", "1.41 kg/s²", "0.0141 N/cm"],
    "m/s²": ["1.41 m/s^2", "1.41 m/s2", "1.41 m s-2", "1.41 N/kg", "1.41 m/s/s"],
    "kg/s": ["1.41 Ns/m", "1.41 N·s/m", "1410 g/s"],
    "rad/s": ["1.41 rad/s", "1.41/s", "1.41 1/s", "1.41 s^-1"],
    loops: ["1.41 Loops"],
  };
  for (const [unit, ways] of Object.entries(same))
    for (const typed of ways) {
      const readings = parts.readAnswer(typed, unit);
      assert.ok(
        readings.length === 1 && Math.abs(readings[0] - 1.41) < 1e-12,
        `${typed}: ${readings}`,
      );
    }
  assert.deepEqual(parts.readAnswer("−1,234"), [-1.234, -1234]);
  for (const [typed, unit, expected] of [
    ["0。5米", "m", 0.5],
    ["50厘米", "m", 0.5],
    ["2千克", "kg", 2],
    ["2牛每米", "N/m", 2],
    ["2,5 Sekunden", "s", 2.5],
    ["2 metros por segundo", "m/s", 2],
  ])
    assert.deepEqual(parts.readAnswer(typed, unit), [expected], typed);
  assert.deepEqual(parts.readAnswer("12 345,5"), [12345.5]);
  for (const typed of [
    "",
    "about",
    "1.4.1",
    "1 41",
    "1.41-1.45",
    "2^3",
    "1/0",
    "1e999",
    "9".repeat(101),
  ])
    assert.throws(() => parts.readAnswer(typed, "s"), /is not a number/, typed);
  for (const [typed, unit] of [
    ["1 kg", "s"],
    ["1 Hz", "rad/s"],
    ["1 rad/s", "Hz"],
    ["1 or 2", "s"],
  ])
    assert.throws(() => parts.readAnswer(typed, unit), /Give the answer in/, typed);
  assert.throws(() => parts.readAnswer("4 s"), /no unit/);
});

test("no design or saved scene holds a student's values, and each opens with them", async () => {
  const cloth = JSON.parse(readFileSync("web/scenes/wave-string.json", "utf8"));
  const question = { text: "", question: { id: "q", answer: "tension" } };
  const string = {
    ...cloth,
    worksheet: { vary: { mass: { min: 2.50037, max: 3, step: 0.001 } }, steps: [question] },
  };
  const overlapping = worksheetScene();
  overlapping.controls.push({ name: "all", property: "stiffness" });
  for (const [scene, name, other] of [
    [overlapping, "k", "m"],
    [string, "mass", "tension"],
  ]) {
    const own = (await valuesFor(scene, "ab1"))[name];
    const open = (design) =>
      parts.finish(parts.opening(core, { values: new Map(), ...design })).experiment;
    const assertKept = (design) => {
      const written = JSON.stringify({ ...design, values: [...(design.values ?? [])] });
      assert.ok(
        !written.includes(String(own).slice(0, 6)) && written.includes('"ab1"'),
        written.slice(0, 200),
      );
      const again = open(design);
      assert.ok(Math.abs(again.control(name).read() - own) < 1e-9);
      assert.ok(Math.abs(again.control(other).read() - 3) < 1e-9);
      // Without the ID nothing is left of them, not even in each node's share.
      const { student: _, ...worksheet } = design.scene.worksheet;
      const nobody = open({ scene: { ...design.scene, worksheet } });
      assert.ok(Math.abs(nobody.control(name).read() - experiment.defaults.get(name)) < 1e-9);
      const answers = (each) =>
        parts.keyFor(core, each, "ab1").steps.map(({ answer }) => answer?.toFixed(9));
      assert.deepEqual(answers(design.scene), answers(scene));
      for (const each of [again, nobody]) each.dispose();
    };
    const experiment = open({
      scene,
      student: "ab1",
      values: new Map([
        [name, "2"],
        ["all", "2"],
        [other, "3"],
      ]),
    });
    assertKept(experiment.design);
    experiment.lab.step(20);
    assertKept({ scene: experiment.forSharing(experiment.toScene()) });
    experiment.edited();
    assertKept(experiment.design);
    experiment.restoreStart();
    assertKept(experiment.design);
    experiment.dispose();
  }

  const simulation = await createSimulation(worksheetScene({ student: "ab1" }));
  simulation.step(50);
  const copy = await createSimulation(simulation.toScene());
  assert.equal(simulation.toScene().springs[0].stiffness, 10);
  for (const each of [simulation, copy]) each.step(50);
  assert.deepEqual(copy.positions(), simulation.positions());
});

test("a class's files are marked afresh, and a bad or repeated one spoils no other", () => {
  const scene = worksheetScene();
  const key = parts.keyFor(core, scene);
  const file = (student, period, changes, name = `${student}.json`) => {
    const answers = [
      { id: "period", given: period, attempts: 2 },
      { id: "more", given: 1, attempts: 1 },
      { id: "why", given: '=HYPERLINK("x"),\n"so";', attempts: 1 },
    ];
    const text = parts.answerFileText("Bounce", key, student, { name: " @Zoë", answers });
    return {
      name,
      content: JSON.stringify({
        ...JSON.parse(text),
        saved: "2020-01-02T00:00:00.000Z",
        ...changes,
      }),
    };
  };
  const rightFor = (student) =>
    periodOf(0.5, parts.ownValues(scene.worksheet, student).get("k")).toFixed(3);
  const files = Array.from({ length: 300 }, (_, at) =>
    file(`s${at}`, at % 3 ? rightFor(`s${at}`) : "9", { score: 3 }),
  );
  files.push(
    file("S1 ", "9", { saved: "2020-01-01T00:00:00.000Z" }, "older"),
    file("s3", rightFor("s3"), { saved: "2020-01-03T00:00:00.000Z" }, "newer"),
    file("x", "1", { title: "Waves", edition: "0" }, "foreign"),
    file("x", "1", { version: 2 }, "later"),
    file(" ", "1", {}, "nobody"),
    { name: "cut", content: files[0].content.slice(0, 90) },
    { name: "scene", content: JSON.stringify(scene) },
    file("-1+1", "9", { edition: "0" }),
  );
  files[5].content = `\ufeff${files[5].content}\r\n`;
  const marks = parts.finish(parts.markingClass(core, scene, "Bounce", files));
  const causes = {
    foreign: /another worksheet/,
    later: /later release/,
    nobody: /ID/,
    cut: /damaged/,
    scene: /not a file of answers/,
    older: /s1\.json/,
    "s3.json": /newer/,
  };
  assert.deepEqual(marks.refused.map(({ name }) => name).sort(), Object.keys(causes).sort());
  for (const { name, error } of marks.refused) assert.match(error.message, causes[name]);

  for (const decimalComma of [false, true]) {
    const options = { header: true, skipEmptyLines: true, delimiter: decimalComma ? ";" : "," };
    const { data, errors } = Papa.parse(parts.classCsv(marks, decimalComma), options);
    assert.deepEqual(errors, []);
    const [odd, ...rows] = data;
    assert.deepEqual([odd.Student, odd.Percent], ["'-1+1", decimalComma ? "33,33" : "33.33"]);
    assert.match(odd.Note, /another version/);
    assert.deepEqual(
      rows.map((row) => [row.Student, row.Score]),
      Array.from({ length: 300 }, (_, at) => [`s${at}`, at % 3 || at === 3 ? "3" : "1"]),
    );
    assert.deepEqual(
      ["Name", "more (answer)", "why (answer)", "period (attempts)"].map((name) => rows[0][name]),
      ["'@Zoë", "Longer", `'=HYPERLINK("x"),\n"so";`, "2"],
    );
  }
});

test("progress fits SCORM's 4,096 characters, and only words are cut to make it", () => {
  const noise = fc.sample(fc.string({ unit: "grapheme", minLength: 600, maxLength: 600 }), {
    seed: 3,
    numRuns: 6,
  });
  const answers = [
    { id: "n", given: "1,41 s", attempts: 2 },
    ...noise.map((given, id) => ({ id: `w${id}`, given, attempts: 1 })),
  ];
  for (const count of [2, 7]) {
    const progress = { step: 3, answers: answers.slice(0, count) };
    const { data, isWhole } = parts.suspendData(progress, 12);
    assert.match(data, /^[!-~]{1,4096}$/);
    const read = parts.readSuspendData(data);
    assert.deepEqual(
      [isWhole, read.count, read.progress.answers[0]],
      [count === 2, 12, answers[0]],
    );
    if (isWhole) assert.deepEqual(read.progress, progress);
  }
  assert.equal(parts.readSuspendData("from another tool").progress, undefined);
});

test("a system that sends only what has changed, as Moodle does, gets it all after a failure", () => {
  for (const failures of [1, 2, 3]) {
    const [values, tried, server] = [{}, {}, {}];
    let isDown = true;
    const session = parts.ScormSession.begin({
      LMSInitialize: () => "true",
      LMSGetValue: (name) => values[name] ?? "",
      LMSSetValue: (name, value) => String(Object.assign(values, { [name]: value }) === values),
      LMSCommit() {
        const changed = Object.entries(values).filter(([name, value]) => tried[name] !== value);
        Object.assign(tried, values);
        if (!isDown) Object.assign(server, Object.fromEntries(changed));
        return String(!isDown);
      },
    });
    const progress = { step: 1, answers: [{ id: "q", given: "1", attempts: 1 }], handedIn: true };
    const save = () => session.save(progress, { score: 1, outOf: 2 });
    for (let count = 0; count < failures; count++) assert.equal(save(), false);
    isDown = false;
    assert.equal(save(), true);
    assert.deepEqual(parts.readSuspendData(server["cmi.suspend_data"]).progress, progress);
    assert.deepEqual(
      [Number(server["cmi.core.score.raw"]), server["cmi.core.lesson_status"]],
      [50, "completed"],
    );
  }
});

test("all the TeX that Springlab ships can be typeset", () => {
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));
  const library = "web/features/worksheet/library";
  const steps = readdirSync(library)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => read(`${library}/${name}`).worksheet.steps);
  const scenes = sceneNames.map((name) => read(`web/scenes/${name}.json`));
  const prose = [
    ...steps.flatMap(({ text, question }) => [text, question?.feedback]),
    ...scenes.map(({ description }) => description),
  ];
  const sources = [
    ...scenes.flatMap(({ view }) => view?.equations ?? []),
    ...Object.values(read("web/features/maths/formulas.json")),
    ...prose.flatMap((words = "") => words.split(/\$+/).filter((_, at) => at % 2)),
  ];
  assert.ok(sources.length > 100);
  for (const tex of sources) temml.renderToString(tex, { displayMode: true, throwOnError: true });
});
