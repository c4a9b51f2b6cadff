// Checks that a value has the form of a scene. References are checked as the lab is built.
import * as v from "valibot";
import type { Scene } from "../api.js";
import type { Core } from "../engine/core.ts";
import { LabError, mustBe, quote } from "../engine/errors.ts";
import { sceneSchema } from "./schema.ts";

export function invalidScene(message: string): LabError {
  return new LabError("invalid-scene", message);
}

export function checkCount(field: string, count: number, limit: number): void {
  if (count > limit)
    throw new LabError("too-large", `${field} has ${count} entries, and the limit is ${limit}`);
}

/** Such as `nodes[1].mass (id "a")`. */
function describePath(issue: v.BaseIssue<unknown>): string {
  const items = (issue.path ?? []).filter((item) => item.origin === "value");
  const path = items
    .map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`))
    .join("");
  const id = (items[1]?.value as { id?: unknown } | null | undefined)?.id;
  return (path.slice(1) || "the scene") + (typeof id === "string" ? ` (id ${quote(id)})` : "");
}

function checkEnvelope(core: Core, input: unknown): 1 | 2 | 3 {
  if (typeof input !== "object" || input === null || Array.isArray(input)) {
    throw invalidScene(mustBe("a scene", "an object or the name of a built-in scene", input));
  }
  const { version, dimensions, nodes, springs, faces } = input as Record<string, unknown>;
  const missing = (field: string, value: unknown, accepted: string) =>
    invalidScene(
      value === undefined
        ? `the scene needs the field "${field}" (${accepted}); it has ${Object.keys(input).slice(0, 20).map(quote).join(", ") || "no fields"}`
        : mustBe(field, accepted, value),
    );
  if (typeof version === "number" && version > 1) {
    throw invalidScene(
      `version is ${version}, and this release reads version 1; open the scene in a later release`,
    );
  }
  if (version !== 1) throw missing("version", version, "1");
  if (dimensions !== 1 && dimensions !== 2 && dimensions !== 3)
    throw missing("dimensions", dimensions, "1, 2 or 3");

  // Before any entry is read, so that a huge scene is refused at once.
  if (Array.isArray(nodes)) checkCount("nodes", nodes.length, core.limits.nodes);
  if (Array.isArray(springs)) checkCount("springs", springs.length, core.limits.springs);
  if (Array.isArray(faces)) checkCount("faces", faces.length, core.limits.springs);
  return dimensions;
}

/** Returns a copy that shares nothing with the input. */
export function validateScene(core: Core, input: unknown): Scene {
  const result = v.safeParse(sceneSchema(core, checkEnvelope(core, input)), input, {
    abortEarly: true,
  });
  if (!result.success)
    throw invalidScene(`${describePath(result.issues[0])} ${result.issues[0].message}`);
  return result.output;
}
