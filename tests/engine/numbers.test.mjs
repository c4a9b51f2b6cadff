import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { parts } from "./parts.mjs";

const parse = (typed) => parts.parseNumber("m₁", typed, "kg");

test("numbers are read as people type them", () => {
  const spellings = [
    [
      0.5,
      [
        "0,5",
        ".5",
        ",5",
        "5e-1",
        "5E-1",
        "  0.5 ",
        "0, 5",
        "5 e -1",
        "+0.5",
        "0,500",
        "\u00a00.5\t",
        "0.5 kg",
        "0,5kg",
        "０．５",
      ],
    ],
    [-2, ["-2", "−2", "- 2", "-2.", "-2,0"]],
    [1234.5, ["1 234,5", "1,234.5", "1.234,5", "1'234.5", "1234,500", "1,2345e3"]],
    [1e6, ["1,000,000", "1.000.000", "1\u202f000\u202f000", "1e6"]],
    [1, ["1.000", "1,00", "1,0000"]],
  ];
  for (const [value, texts] of spellings) {
    for (const text of texts) assert.equal(parse(text), value, text);
  }
});

test("an ambiguous comma is asked about, with both readings", () => {
  assert.throws(() => parse("1,000"), {
    code: "invalid-value",
    message: /Do you mean 1000 or 1\?/,
  });
  assert.throws(() => parse(" -12,345"), { message: /-12345 or -12\.345\?/ });
});

test("anything else is refused by name", () => {
  for (const text of [
    "",
    " ",
    "abc",
    "1 5",
    "1,2,3",
    "1.2.3",
    "0x10",
    "Infinity",
    "1e",
    "--1",
    ",",
    "5 g",
    "10²",
    "½",
  ]) {
    assert.throws(
      () => parse(text),
      { code: "invalid-value", message: /^m₁ must be a number/ },
      text,
    );
  }
});

test("whatever a box shows can be typed back", () => {
  const property = fc.property(fc.double({ min: -1e30, max: 1e30, noNaN: true }), (value) => {
    assert.equal(parse(parts.formatNumber(value, 6)), Number(value.toPrecision(6)) + 0);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
