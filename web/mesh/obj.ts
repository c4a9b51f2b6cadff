// Reads the vertices, faces and lines of Wavefront OBJ text.
import { invalidScene } from "../engine/errors.ts";
import { each, itemsBetweenPauses, type Work } from "../scene/work.ts";
import { checkLimit, most } from "./limits.ts";
import { errorText } from "./text.ts";
import type { Vector } from "./vector.ts";
import { badWord, readNumber } from "./words.ts";

/** A face or a polyline. Its vertices count from 0. */
export interface Element {
  line: number;
  vertices: number[];
}

export interface Obj {
  name?: string;
  positions: Vector[];
  faces: Element[];
  polylines: Element[];
  /** How many of the polylines were written as faces of two corners. */
  twoCornered: number;
  /** Statements that might have had a shape, such as curves. */
  skipped: { count: number; first?: { keyword: string; line: number } };
}

const corner = /^[+-]?\d+(\/([+-]?\d+)?){0,2}$/;
/** These only say how a mesh looks. */
const cosmetic = /^(v[tnp]|[gs]|usemtl|mtllib)$/;
/** To skip a damaged vertex would silently renumber all that follow it. */
const damaged = /^(\W*[vfl]([^a-z_]|$)|[+-]?\.?\d)/;
/** A line that starts so is no continuation: the backslash before it ended a name or a path. */
const fresh = /^((v[tnp]?|fo?|[logs]|usemtl|mtllib)\s|\W*[vfl][^a-df-z_]*$)/i;

function readVertex(words: string[], line: number): Vector {
  const numbers = words.map((word) => readNumber(word, line));
  if (![3, 4, 6, 7, 8].includes(numbers.length))
    throw invalidScene(errorText.badVertex, { line, found: numbers.length });
  return numbers.slice(0, 3) as Vector;
}

function readIndex(word: string, line: number, listed: number): number {
  if (!corner.test(word))
    throw badWord(
      errorText.notIndex,
      word,
      line,
      "is not a vertex index, such as 7, 7/2, 7//3 or 7/2/3",
    );
  const index = Number.parseInt(word, 10);
  if (index === 0) throw invalidScene(errorText.vertexZero, { line });
  if (index < -listed) throw invalidScene(errorText.notYetListed, { line, index, found: listed });
  return index < 0 ? listed + index : index - 1;
}

/** One pass. Each statement comes without its comment, and with the line that it starts on. */
function* eachStatement(text: string, visit: (statement: string, line: number) => void): Work {
  const lines = /([^#\r\n]*)[^\r\n]*(?:\r\n?|\n)?/y;
  let statement = "";
  let first = 1;
  let reported = 0;
  for (let line = 1; lines.lastIndex < text.length; line++) {
    const [whole, code] = lines.exec(text) as unknown as [string, string];
    if (whole.includes("\0")) throw invalidScene(errorText.nullByte, { line });
    // This also takes off a byte order mark.
    const piece = code.trim();
    if (statement && fresh.test(piece)) {
      visit(statement.trim(), first);
      statement = "";
      first = line;
    }
    const continues = piece.endsWith("\\");
    statement += continues ? `${piece.slice(0, -1)} ` : piece;
    const last = lines.lastIndex === text.length;
    if (!continues || last) {
      visit(statement.trim(), first);
      statement = "";
      first = line + 1;
    }
    if (last || line % itemsBetweenPauses === 0) {
      yield (lines.lastIndex - reported) / text.length;
      reported = lines.lastIndex;
    }
  }
}

export function* readObj(text: string): Work<Obj> {
  const obj: Obj = {
    positions: [],
    faces: [],
    polylines: [],
    twoCornered: 0,
    skipped: { count: 0 },
  };
  const { positions, faces, polylines, skipped } = obj;
  let pieces = 0;
  let lastLine = 1;

  function readElement(words: string[], line: number, fewest: 2 | 3): Element {
    pieces += Math.max(words.length - fewest + 1, 0);
    checkLimit("pieces", pieces);
    const vertices = words.map((word) => readIndex(word, line, positions.length));
    if (words.length < fewest)
      throw invalidScene(fewest === 2 ? errorText.shortLine : errorText.shortFace, {
        line,
        found: words.length,
      });
    return { line, vertices };
  }

  yield* eachStatement(text, (statement, line) => {
    lastLine = line;
    if (statement === "") return;
    const words = statement.split(/\s+/, most.vertices);
    const written = words.shift() as string;
    const keyword = written.toLowerCase();
    if (keyword === "v") {
      checkLimit("vertices", positions.push(readVertex(words, line)));
    } else if (keyword === "f" && words.length === 2) {
      // Mass-spring courses write their springs so.
      obj.twoCornered++;
      polylines.push(readElement(words, line, 2));
    } else if (keyword === "f" || keyword === "fo") {
      faces.push(readElement(words, line, 3));
    } else if (keyword === "l") {
      polylines.push(readElement(words, line, 2));
    } else if (keyword === "o") {
      obj.name ||= words.join(" ");
    } else if (damaged.test(keyword)) {
      const fault = "must start with a keyword, such as v, f or l, and then a space";
      throw badWord(errorText.noKeyword, statement, line, fault);
    } else if (!cosmetic.test(keyword)) {
      skipped.count++;
      skipped.first ??= { keyword: written, line };
    }
  });

  if (pieces === 0) throw invalidScene(errorText.noElements, { line: lastLine });
  // Only now, since a face may come before its vertices.
  yield* each([...faces, ...polylines], ({ line, vertices }) => {
    const missing = vertices.find((vertex) => vertex >= positions.length);
    if (missing !== undefined)
      throw invalidScene(errorText.neverListed, {
        line,
        index: missing + 1,
        found: positions.length,
      });
  });
  return obj;
}
