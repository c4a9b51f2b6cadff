// The one catalogue of all that users read. Each layer and feature declares its own section of it,
// so a built file carries only the words that it can show.
import { language, type Message, sectionKey } from "./language.ts";
import { formatCount } from "./numbers.ts";

type English = string | { one: string; other: string };

type Names<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Name | Names<Rest>
  : never;

/** A plural is chosen by `count`. */
type Params<M, Value> = M extends string
  ? Record<Names<M>, Value>
  : Record<Names<M[keyof M]>, Value> & { count: number };

type Arguments<M, Value> = [keyof Params<M, Value>] extends [never] ? [] : [Params<M, Value>];

interface Wording<M> {
  /** A number is written in full, with its thousands grouped; format any other first. */
  (...params: Arguments<M, string | number>): string;
  /** The same in pieces, for parameters that are markup. */
  pieces(...params: Arguments<M, unknown>): unknown[];
}

const catalogue = new Map<string, English>();

function pieces(message: Message, params: Record<string, unknown> = {}): unknown[] {
  const { plurals } = language();
  const text =
    typeof message === "string"
      ? message
      : (message[plurals.select(Number(params.count))] ?? message.other ?? "");
  return text.split(/\{(\w+)\}/).map((piece, index) => {
    const value = index % 2 === 0 ? piece : params[piece];
    return typeof value === "number" ? formatCount(value) : value;
  });
}

/** Call a message when it is shown, never as a module loads, since the language may change. */
export function section<const Messages extends Record<string, English>>(
  name: string,
  messages: Messages,
): { readonly [Key in keyof Messages]: Wording<Messages[Key]> } {
  const listKey = sectionKey(name, Object.keys(messages));
  const wordings = Object.entries(messages).map(([id, english], index) => {
    const key = `${name}.${id}`;
    catalogue.set(key, english);
    const inPieces = (params?: Record<string, unknown>) => {
      const { translation = {} } = language();
      const listed = (translation[listKey] as Message[] | undefined)?.[index];
      return pieces((translation[key] as Message | undefined) ?? listed ?? english, params);
    };
    const whole = (params?: Record<string, unknown>) => inPieces(params).join("");
    return [id, Object.assign(whole, { pieces: inPieces })];
  });
  return Object.fromEntries(wordings);
}

/**
 * Of the sections that have been loaded, by key. Translations and their tests start from it.
 * @public
 */
export function englishMessages(): Record<string, English> {
  return Object.fromEntries(catalogue);
}
