// The words of a mesh file, and the numbers that they stand for.
import { invalidScene, quote } from "../engine/errors.ts";
import { itemsBetweenPauses, type Work } from "../scene/work.ts";
import { errorText } from "./text.ts";

/** Fortran writes its exponents with a D. */
const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)([ed][+-]?\d+)?$/i;
const largestCoordinate = 1e30;

/** A programmer's message leads with the word itself, which a sentence on the page cannot. */
export function badWord(
  wording: typeof errorText.notNumber,
  value: string,
  line: number,
  fault: string,
) {
  return invalidScene(wording, { line, value }, `line ${line}: ${quote(value)} ${fault}`);
}

export function readNumber(word: string, line: number): number {
  if (!decimal.test(word)) {
    const advice = "write decimals with a point, and put only spaces between numbers";
    throw word.includes(",")
      ? badWord(errorText.decimalComma, word, line, `is not a number; ${advice}`)
      : badWord(errorText.notNumber, word, line, "is not a number");
  }
  const value = Number(word.replace(/d/i, "e"));
  if (Math.abs(value) > largestCoordinate)
    throw badWord(errorText.hugeNumber, word, line, `is larger than ${largestCoordinate}`);
  // Adding zero turns −0, which JSON cannot hold, into 0.
  return value + 0;
}

/** A count, or the number of a vertex. Some scripts write these as 7.0 too. */
export function readWhole(word: string, line: number): number {
  const value = readNumber(word, line);
  if (Number.isInteger(value) && value >= 0) return value;
  throw badWord(errorText.notWhole, word, line, "must be a whole number, 0 or more");
}

/** One pass over all that is not a comment. Returns the last line that has a word. */
export function* eachWord(text: string, visit: (word: string, line: number) => void): Work<number> {
  // A byte order mark counts as a space.
  const pieces = /(\r\n?|\n)|#[^\r\n]*|([^\s#]+)/g;
  let [line, last, reported] = [1, 1, 0];
  for (let count = 1; ; count++) {
    const [whole, newline, word] = pieces.exec(text) ?? [];
    if (whole === undefined) break;
    if (whole.includes("\0")) throw invalidScene(errorText.nullByte, { line });
    if (newline) line++;
    if (word) {
      last = line;
      visit(word, line);
    }
    if (count % (8 * itemsBetweenPauses) === 0) {
      yield (pieces.lastIndex - reported) / text.length;
      reported = pieces.lastIndex;
    }
  }
  yield 1 - reported / (text.length || 1);
  return last;
}
