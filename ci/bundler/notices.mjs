// The licence notices that ship inside each built file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

function packageLicence(name) {
  const folder = join("node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return join(folder, file);
}

/** `linked` is a file that CMake writes, with a line "name=licence file" for each C dependency. */
export function notices(packages, linked) {
  const sources = [
    ["Springlab", "LICENSE"],
    ...readFileSync(linked, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(/=(.*)/)),
    ...packages.map((name) => [name, packageLicence(name)]),
  ];
  const namesByText = new Map();
  for (const [name, file] of sources) {
    const text = readFileSync(file, "utf8").replaceAll("\r", "").trim();
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  const sections = [...namesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
  return `/*!\n${sections.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}
