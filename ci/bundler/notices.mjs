// The licence notices that ship inside each built file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** From its licence file, or else from the end of its README. */
function packageLicence(name) {
  const folder = join("node_modules", name);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  const text = readFileSync(join(folder, file ?? "README.md"), "utf8");
  return file ? text : /^#+ licen[cs]e$(.*)/ims.exec(text)[1];
}

/** `linked` is a file that CMake writes, with a line "name=licence file" for each C dependency. */
export function notices(packages, linked) {
  const sources = [
    ["Springlab", readFileSync("LICENSE", "utf8")],
    ...readFileSync(linked, "utf8")
      .trim()
      .split("\n")
      .map((line) => line.split(/=(.*)/))
      .map(([name, file]) => [name, readFileSync(file, "utf8")]),
    ...packages.map((name) => [name, packageLicence(name)]),
  ];
  const namesByText = new Map();
  for (const [name, licence] of sources) {
    const text = licence.replaceAll("\r", "").trim();
    namesByText.set(text, [...(namesByText.get(text) ?? []), name]);
  }
  const sections = [...namesByText].map(([text, names]) => `== ${names.join(", ")} ==\n\n${text}`);
  return `/*!\n${sections.join("\n\n").replaceAll("*/", "* /")}\n*/\n`;
}
