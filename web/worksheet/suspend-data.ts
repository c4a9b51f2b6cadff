// A student's progress in the 4,096 characters that SCORM 1.2 keeps for it.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { longestWords, type Progress, parseProgress } from "./progress.ts";

/** Less a few, for the count that comes first. */
const room = 4080;

function packed(progress: Progress): string {
  const bytes = deflateSync(strToU8(JSON.stringify(progress)), { level: 9 });
  return btoa(strFromU8(bytes, true));
}

/** The longest answers in words are cut short if they must be, and `isWhole` is then false. */
export function suspendData(progress: Progress, count: number): { data: string; isWhole: boolean } {
  let data = packed(progress);
  // What counts for marks needs the room more.
  if (data.length > room) data = packed({ ...progress, unchecked: undefined });
  const isWhole = data.length <= room;
  for (let most = longestWords; data.length > room && most > 0; ) {
    most = Math.floor(0.85 * most);
    const answers = progress.answers.map(({ given, ...answer }) => ({
      ...answer,
      given: typeof given === "string" ? given.slice(0, most) : given,
    }));
    data = packed({ ...progress, answers, unchecked: undefined });
  }
  return { data: `${count}.${data}`, isWhole };
}

export function readSuspendData(data: string): { progress?: Progress; count: number } {
  try {
    const [count, base64 = ""] = data.split(".");
    const progress = parseProgress(strFromU8(inflateSync(strToU8(atob(base64), true))));
    return { progress, count: Number(count) || 0 };
  } catch {
    return { count: 0 };
  }
}
