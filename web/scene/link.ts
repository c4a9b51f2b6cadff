// Set-ups as the text of a link's fragment. Links hold data only.
import { invalidScene, LabError } from "../engine/errors.ts";
import { gunzip, gzip } from "../engine/gzip.ts";
import { section } from "../text/catalogue.ts";
import { hashOf } from "../text/hash.ts";
import { defaultSceneName } from "./built-in.ts";
import { forLink, isDataSetup } from "./data.ts";
import { largestText } from "./file.ts";
import { readInstrument, readMeasureSettings } from "./instrument-schema.ts";
import { type Settings, type Setup, splitNames } from "./setup.ts";
import { linkText } from "./text.ts";

const dataText = section("sceneLinkData", {
  dataLost: "The measured data in this link is damaged, and was left out.",
});

type Pair = [key: string, value: string];

const limit = { megabytes: largestText / 1e6 };

async function pack(value: unknown): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(value));
  // Or it would make a link that no lab opens.
  if (json.length > largestText) throw new LabError("too-large", linkText.tooLargeToMake, limit);
  const bytes = await gzip(json);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const packedParts = new WeakMap<object, Promise<string>>();

/** A set-up's parts never change, and a large one would be packed again for each move of a slider. */
function packOnce(part: object): Promise<string> {
  const packed = packedParts.get(part) ?? pack(part);
  packedParts.set(part, packed);
  return packed;
}

async function unpack(text: string): Promise<unknown> {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return JSON.parse(new TextDecoder().decode(await gunzip(bytes, largestText)));
  } catch (error) {
    if (error instanceof LabError) throw new LabError(error.code, linkText.tooLargeToOpen, limit);
    throw invalidScene(linkText.damaged);
  }
}

/** Of the decoded pairs, so that a mail program may change how they are escaped. */
function checksum(pairs: Pair[]): string {
  return hashOf(JSON.stringify(pairs));
}

function join(pairs: Pair[]): string {
  const encode = (text: string) => encodeURIComponent(text).replaceAll("%2C", ",");
  return pairs.map(([key, value]) => (value === "" ? key : `${key}=${encode(value)}`)).join("&");
}

function split(text: string): Pair[] {
  // "&amp;" is left in links that were copied out of HTML.
  const pairs = [...new URLSearchParams(text.replace(/^#/, "").replaceAll("&amp;", "&"))];
  return pairs
    .map(([key, value]): Pair => [key.trim(), value.trim()])
    .filter(([key]) => key !== "");
}

/** Short and readable. What is packed goes last in a link, where a cut loses nothing else. */
function readablePairs(settings: Settings): Pair[] {
  const { values, trace, speed, camera, surface, instrument, measure, pins, cuts } = settings;
  const others = {
    _trace: trace,
    _speed: speed,
    _camera: camera,
    _surface: surface,
    _instrument: instrument,
    _measure: measure && JSON.stringify(measure),
    _pins: pins,
    _cuts: cuts,
  };
  return [
    ...values,
    ...Object.entries(others).flatMap(([key, value]): Pair[] =>
      value === undefined ? [] : [[key, String(value)]],
    ),
  ];
}

async function packedPairs({ state, table, fitting }: Settings): Promise<Pair[]> {
  const pairs: Pair[] = [];
  if (state) pairs.push(["_state", await pack(state)]);
  if (table !== undefined) pairs.push(["_table", await packOnce(table)]);
  if (fitting !== undefined) pairs.push(["_fitting", await pack(fitting)]);
  return pairs;
}

/** With what could not be read, which is left out. */
export type Decoded<T> = T & { problems: unknown[] };

async function readSettings(fields: Map<string, string>): Promise<Decoded<Settings>> {
  const problems: unknown[] = [];
  const read = <T>(key: string, parse: (text: string) => T) => {
    const text = fields.get(key);
    try {
      return text === undefined ? undefined : parse(text);
    } catch (error) {
      problems.push(error);
      return undefined;
    }
  };
  const numbers = (key: string) =>
    read(key, (text) => {
      const list = splitNames(text).map(Number);
      if (list.every(Number.isFinite)) return list;
      throw new LabError("invalid-value", linkText.notNumbers, { field: key, value: text });
    });
  const isOn = (text: string) => !/^(0|false|no|off)$/i.test(text);
  const state = await read("_state", unpack)?.catch((error: LabError) => {
    problems.push(
      error.code === "too-large" ? error : new LabError(error.code, linkText.stateLost),
    );
  });
  const data: object = {
    table: await read("_table", unpack)?.catch(() => null),
    fitting: await read("_fitting", unpack)?.catch(() => null),
  };
  const hasData = isDataSetup(data);
  if (!hasData) problems.push(new LabError("invalid-value", dataText.dataLost));
  return {
    ...(hasData && data),
    // Other keys that begin with "_" are left for later releases.
    values: new Map([...fields].filter(([key]) => !key.startsWith("_") && key !== "paused")),
    state,
    pins: numbers("_pins"),
    cuts: numbers("_cuts"),
    trace: read("_trace", splitNames),
    speed: fields.get("_speed"),
    camera: numbers("_camera"),
    surface: read("_surface", isOn),
    instrument: read("_instrument", readInstrument),
    measure: read("_measure", readMeasureSettings),
    paused: read("paused", isOn),
    problems,
  };
}

/** An element has an attribute for being paused, but none for playing a scene that asks not to. */
export async function encodeSettings(settings: Settings): Promise<string> {
  const playing: Pair[] = settings.paused === false ? [["paused", "false"]] : [];
  return join([...readablePairs(settings), ...playing, ...(await packedPairs(settings))]);
}

export function decodeSettings(text: string): Promise<Decoded<Settings>> {
  return readSettings(new Map(split(text)));
}

/** A link that is `sealed` can tell when it has been cut or altered. */
export async function encodeLink(setup: Setup, sealed = true): Promise<string> {
  const { scene, paused, controls, panels } = setup;
  const pairs: Pair[] = typeof scene === "string" ? [["scene", scene]] : [];
  pairs.push(...readablePairs(setup));
  if (paused !== undefined) pairs.push(["paused", paused ? "" : "false"]);
  if (controls) pairs.push(["_controls", controls.join()]);
  if (panels) pairs.push(["_panels", panels.join()]);
  if (setup.student) pairs.push(["_student", setup.student]);
  if (setup.language) pairs.push(["_lang", setup.language]);
  if (typeof scene !== "string") pairs.push(["_data", await packOnce(scene as object)]);
  pairs.push(...(await packedPairs(forLink(setup))));

  // The checksum comes early, since a cut takes the end.
  const isBareName = typeof scene === "string" && pairs.length === 1;
  if (sealed && !isBareName)
    pairs.splice(typeof scene === "string" ? 1 : 0, 0, ["_sum", checksum(pairs)]);
  return join(pairs);
}

/** For an address bar that has no room for the set-up: what fits, and a mark that it is not all. */
export async function encodeIncompleteLink(setup: Setup): Promise<string> {
  if (typeof setup.scene !== "string") return "_incomplete";
  const { state: _s, pins: _p, cuts: _c, table: _t, fitting: _f, ...short } = setup;
  return `${await encodeLink(short, false)}&_incomplete`;
}

/** Read apart from the rest, since the page needs it at once, and even from a damaged link. */
export function languageOfLink(fragment: string): string | undefined {
  return new Map(split(fragment)).get("_lang")?.match(/^[\w-]+/)?.[0];
}

/** A link that fails its checksum may have been edited on purpose, so what can be read is kept. */
export async function decodeLink(fragment: string): Promise<Decoded<Setup>> {
  // No link ends so, but the sentence that it was copied from may.
  const pairs = split(fragment.replace(/[.,;:!?)\]]{1,4}$/, ""));
  const fields = new Map(pairs);
  const [name, data, sum, controls, panels] = [
    "scene",
    "_data",
    "_sum",
    "_controls",
    "_panels",
  ].map((key) => fields.get(key));
  const cutInSum = pairs.some(([key]) => key !== "_sum" && "_sum".startsWith(key));
  const altered =
    cutInSum || (sum !== undefined && sum !== checksum(pairs.filter(([key]) => key !== "_sum")));
  if (altered && name === undefined && data === undefined) throw invalidScene(linkText.damaged);

  fields.delete("scene");
  const { problems, ...settings } = await readSettings(fields);
  const warn = (wording: () => string) => problems.unshift(new LabError("invalid-value", wording));
  if (altered && problems.length === 0) warn(linkText.altered);
  if (fields.has("_incomplete")) warn(linkText.incomplete);
  return {
    ...settings,
    scene: data === undefined ? (name ?? defaultSceneName) : await unpack(data),
    controls: controls === undefined ? undefined : splitNames(controls),
    panels: panels === undefined ? undefined : splitNames(panels),
    student: fields.get("_student") || undefined,
    problems,
  };
}
