// The licence notices that ship inside each built file.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** From its licence file, the end of its README, or the head of its script. */
function packageLicence(name) {
  const folder = join("node_modules", name);
  const read = (file) => readFileSync(join(folder, file), "utf8");
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (file) return read(file);
  const inReadme = /^#+ licen[cs]e$(.*)/ims.exec(read("README.md"));
  return (inReadme ?? /^\/\*!(.*?)\*\//s.exec(read(JSON.parse(read("package.json")).main)))[1];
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
