// Recipes as the text of a link's fragment. Links hold data only.
import { LabError } from "../engine/errors.ts";
import { gunzip, gzip } from "../engine/gzip.ts";
import { defaultSceneName } from "./built-in.ts";
import { checkSize, largestText } from "./file.ts";
import { type Recipe, type Settings, splitNames } from "./recipe.ts";

type Pair = [key: string, value: string];

const damage = "This link is damaged: it was cut short or altered";

async function pack(value: unknown): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(value));
  // Or it would make a link that no lab opens.
  checkSize("what this link would hold", json.length, largestText);
  const bytes = await gzip(json);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const packedScenes = new WeakMap<object, Promise<string>>();

/** A recipe's scene never changes, and a large one would be packed again for each move of a slider. */
function packScene(scene: object): Promise<string> {
  const packed = packedScenes.get(scene) ?? pack(scene);
  packedScenes.set(scene, packed);
  return packed;
}

async function unpack(text: string): Promise<unknown> {
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
      letter.charCodeAt(0),
    );
    return JSON.parse(new TextDecoder().decode(await gunzip(bytes, largestText)));
  } catch (error) {
    if (error instanceof LabError)
      throw new LabError(error.code, `This link is refused: ${error.message}.`);
    throw new LabError("invalid-scene", `${damage}. Ask for it again, or for the scene as a file.`);
  }
}

/** FNV-1a of the decoded pairs, so that a mail program may change how they are escaped. */
function checksum(pairs: Pair[]): string {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(pairs)))
    hash = Math.imul(hash ^ byte, 0x01000193);
  return (hash >>> 0).toString(36);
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

async function settingsPairs({ values, state, trace, speed }: Settings): Promise<Pair[]> {
  const pairs = [...values];
  if (trace) pairs.push(["_trace", trace.join()]);
  if (speed) pairs.push(["_speed", speed]);
  if (state) pairs.push(["_state", await pack(state)]);
  return pairs;
}

async function readSettings(fields: Map<string, string>): Promise<Settings> {
  const state = fields.get("_state");
  const trace = fields.get("_trace");
  return {
    // Other keys that begin with "_" are left for later releases.
    values: new Map([...fields].filter(([key]) => !key.startsWith("_"))),
    state: state === undefined ? undefined : await unpack(state),
    trace: trace === undefined ? undefined : splitNames(trace),
    speed: fields.get("_speed"),
  };
}

export async function encodeSettings(settings: Settings): Promise<string> {
  return join(await settingsPairs(settings));
}

export function decodeSettings(text: string): Promise<Settings> {
  return readSettings(new Map(split(text)));
}

/** A link that is `sealed` can tell when it has been cut or altered. */
export async function encodeLink(recipe: Recipe, sealed = true): Promise<string> {
  const { scene, paused, controls, panels } = recipe;
  const pairs: Pair[] = typeof scene === "string" ? [["scene", scene]] : [];
  if (paused) pairs.push(["paused", ""]);
  if (controls) pairs.push(["_controls", controls.join()]);
  if (panels) pairs.push(["_panels", panels.join()]);
  pairs.splice(typeof scene === "string" ? 1 : 0, 0, ...(await settingsPairs(recipe)));
  if (typeof scene !== "string") pairs.push(["_data", await packScene(scene as object)]);

  // The checksum comes early, since a cut takes the end.
  const isBareName = typeof scene === "string" && pairs.length === 1;
  if (sealed && !isBareName)
    pairs.splice(typeof scene === "string" ? 1 : 0, 0, ["_sum", checksum(pairs)]);
  return join(pairs);
}

/** A readable link that fails its checksum may have been edited on purpose, so it only warns. */
export async function decodeLink(
  fragment: string,
): Promise<{ recipe: Recipe; warning?: LabError }> {
  const pairs = split(fragment);
  const fields = new Map(pairs);
  const [name, data, sum, paused, controls, panels] = [
    "scene",
    "_data",
    "_sum",
    "paused",
    "_controls",
    "_panels",
  ].map((key) => fields.get(key));
  const cutInSum = pairs.some(([key]) => key !== "_sum" && "_sum".startsWith(key));
  const altered =
    cutInSum || (sum !== undefined && sum !== checksum(pairs.filter(([key]) => key !== "_sum")));
  if (altered && name === undefined)
    throw new LabError("invalid-scene", `${damage}. Ask for it again, or for the scene as a file.`);

  fields.delete("scene");
  fields.delete("paused");
  const recipe = {
    ...(await readSettings(fields)),
    scene: data === undefined ? (name ?? defaultSceneName) : await unpack(data),
    paused: paused !== undefined && !/^(0|false|no|off)$/i.test(paused),
    controls: controls === undefined ? undefined : splitNames(controls),
    panels: panels === undefined ? undefined : splitNames(panels),
  };
  const warning = `${damage}, so this may not be what was sent. If you edited it yourself, remove its "_sum".`;
  return { recipe, warning: altered ? new LabError("invalid-value", warning) : undefined };
}
