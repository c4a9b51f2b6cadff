// Reads the vertices and tetrahedra of MEDIT text. It is a run of keywords, each followed by
// numbers, and line breaks mean nothing.
import { invalidScene } from "../../engine/errors.ts";
import { each, inRuns, type Work } from "../../scene/work.ts";
import { checkLimit } from "../limits.ts";
import { errorText } from "../text.ts";
import type { Vector } from "../vector.ts";
import { eachWord, readNumber, readWhole } from "../words.ts";
import type { Listing } from "./cells.ts";

/** The lists that are read, and how many numbers an entry has, with its label. */
const widths = new Map([
  ["vertices", 4],
  ["tetrahedra", 5],
  ["tetrahedrap2", 11],
  ["tetrahedrap3", 21],
]);
const otherCell = /^(hexahedra|prisms|pyramids|pentahedra)/;
/** NaN and infinity are failed numbers. */
const keyword = /^(?!(nan|inf|infinity)$)[a-z]\w*$/i;

interface Section {
  name: string;
  line: number;
  /** Zero for one that is passed over. */
  width: number;
  /** Its first number. */
  count?: number;
  numbers: number[];
  /** Of each of those. */
  lines: number[];
}

/** A list of the wrong length is blamed on its first odd line, if it has an entry to a line. */
function checkLength({ name, line, width, count = 0, numbers, lines }: Section): void {
  if (numbers.length === count * width) return;
  for (let start = 0, end = 0; start < lines.length; start = end) {
    while (lines[end] === lines[start]) end++;
    if ((end - start) % width !== 0 && end - start < 3 * width) {
      const params = { name, line: lines[start], length: width, found: end - start };
      throw invalidScene(errorText.wrongWidth, params);
    }
  }
  const found = Math.floor(numbers.length / width);
  throw invalidScene(errorText.wrongCount, { name, line, length: count, found });
}

export function* readMedit(text: string): Work<Listing> {
  const lists = new Map<string, Section>();
  let section: Section | undefined;
  let key = "";
  let [cells, otherCells] = [0, 0];

  function close(): void {
    if (!section?.width) return;
    if (section.count === undefined)
      throw invalidScene(errorText.noCount, { line: section.line, value: section.name });
    checkLength(section);
  }

  function takeFirstNumber(own: Section, count: number, line: number): void {
    own.count = count;
    if (key === "dimension" && count !== 3)
      throw invalidScene(errorText.not3D, { line, found: count });
    if (otherCell.test(key)) otherCells += count;
    if (key === "vertices") checkLimit("vertices", count);
    else if (own.width) cells += count;
    checkLimit("tetrahedra", cells);
  }

  const lastLine = yield* eachWord(text, (word, line) => {
    if (key === "end") return;
    if (keyword.test(word)) {
      close();
      key = word.toLowerCase();
      if (lists.has(key)) throw invalidScene(errorText.twice, { line, value: word });
      section = { name: word, line, width: widths.get(key) ?? 0, numbers: [], lines: [] };
      if (section.width) lists.set(key, section);
    } else if (!section) {
      throw invalidScene(errorText.notMedit, { line, value: word });
    } else if (section.count === undefined) {
      const matters = section.width || key === "dimension" || otherCell.test(key);
      takeFirstNumber(section, matters ? readWhole(word, line) : 0, line);
    } else if (section.width) {
      section.numbers.push(readNumber(word, line));
      section.lines.push(line);
    }
  });
  close();
  if (cells === 0) throw invalidScene(errorText.noTetrahedra, { line: lastLine });

  const listing: Listing = { positions: [], tetrahedra: [], curvedCells: 0, otherCells };
  const { count: max = 0, numbers: coordinates = [] } = lists.get("vertices") ?? {};
  if (max === 0) throw invalidScene(errorText.noVertices, { line: lastLine });
  yield* inRuns(max, (start, end) => {
    for (let at = 4 * start; at < 4 * end; at += 4)
      listing.positions.push(coordinates.slice(at, at + 3) as Vector);
  });
  lists.delete("vertices");
  for (const { width, count = 0, numbers, lines } of lists.values()) {
    if (width > 5) listing.curvedCells += count;
    yield* each({ length: count, at: (index) => width * index }, (first) => {
      const line = lines[first] as number;
      const vertices = numbers.slice(first, first + 4).map((index) => {
        if (Number.isInteger(index) && index >= 1 && index <= max) return index - 1;
        throw invalidScene(errorText.notListed, { line, index, min: 1, max });
      });
      listing.tetrahedra.push({ line, vertices });
    });
  }
  return listing;
}
