// Reads TetGen's .node and .ele text. Each is a line of counts, and then a numbered entry to a line.
import { invalidScene, LabError } from "../../engine/errors.ts";
import type { Work } from "../../scene/work.ts";
import { checkLimit, checkText } from "../limits.ts";
import { errorText } from "../text.ts";
import type { Vector } from "../vector.ts";
import { eachWord, readNumber, readWhole } from "../words.ts";
import type { Listing } from "./cells.ts";

interface Table {
  ending: string;
  what: "vertices" | "tetrahedra";
  /** Takes the second count. Gives how many numbers follow an entry's own, without attributes. */
  widthOf(count: number | undefined, line: number): number;
  take(words: string[], line: number): void;
}

/** No entry is so long, and a file with no line breaks is not kept as words. */
const mostWords = 1000;

function* readTable(text: string, { ending, what, widthOf, take }: Table): Work {
  let words: string[] = [];
  let line = 1;
  let header: { line: number; length: number; least: number; most: number } | undefined;
  let found = 0;

  function endLine(): void {
    if (words.length === 0) return;
    if (header) {
      const { least, most } = header;
      // Attributes may be left out, but not by some entries alone: those have lost a number.
      if (words.length < least || words.length > most) {
        const params = { name: ending, line, length: most, found: words.length };
        throw invalidScene(errorText.wrongWidth, params);
      }
      header.least = header.most = words.length;
      checkLimit(what, ++found);
      take(words, line);
    } else {
      const [length = 0, second, attributes = 0, marked = 0] = words.map((word) =>
        readWhole(word, line),
      );
      checkLimit(what, length);
      const least = 1 + widthOf(second, line);
      header = { line, length, least, most: least + attributes + Math.min(marked, 1) };
    }
    words = [];
  }

  try {
    yield* eachWord(text, (word, at) => {
      if (at !== line) endLine();
      line = at;
      if (words.length < mostWords) words.push(word);
    });
    endLine();
    if (header && found !== header.length) {
      const params = { name: ending, line: header.line, length: header.length, found };
      throw invalidScene(errorText.wrongCount, params);
    }
    if (found === 0)
      throw invalidScene(what === "vertices" ? errorText.noVertices : errorText.noTetrahedra, {
        line,
      });
  } catch (error) {
    if (!(error instanceof LabError)) throw error;
    throw error.with({ params: { ending }, message: `${ending} file, ${error.message}` });
  }
}

/** An error's parameter `ending` says which file it is in. */
export function* readTetgen(nodeText: string, eleText: string): Work<Listing> {
  checkText(nodeText, errorText.otherFile({ ending: ".node" }));
  checkText(eleText, errorText.otherFile({ ending: ".ele" }));
  const listing: Listing = { positions: [], tetrahedra: [], curvedCells: 0, otherCells: 0 };
  const { positions, tetrahedra } = listing;
  // Vertices count from the first one's number, which is 0 or 1.
  let min = 0;
  yield* readTable(nodeText, {
    ending: ".node",
    what: "vertices",
    widthOf(found = 3, line) {
      if (found === 3) return found;
      throw invalidScene(found === 4 ? errorText.swapped : errorText.not3D, { line, found });
    },
    take([own = "", ...words], line) {
      const value = readWhole(own, line);
      if (positions.length === 0) min = value;
      const index = min + positions.length;
      if (value !== index) throw invalidScene(errorText.outOfOrder, { line, index, value });
      positions.push(words.map((word) => readNumber(word, line)).slice(0, 3) as Vector);
    },
  });

  const max = min + positions.length - 1;
  let isCurved = false;
  yield* readTable(eleText, {
    ending: ".ele",
    what: "tetrahedra",
    widthOf(found = 4, line) {
      isCurved = found === 10;
      if (found === 4 || isCurved) return found;
      throw invalidScene(errorText.badCorners, { line, found });
    },
    take(words, line) {
      const vertices = words.slice(1, 5).map((word) => {
        const index = readWhole(word, line);
        if (index >= min && index <= max) return index - min;
        throw invalidScene(errorText.notListed, { line, index, min, max });
      });
      tetrahedra.push({ line, vertices });
    },
  });
  if (isCurved) listing.curvedCells = tetrahedra.length;
  return listing;
}
