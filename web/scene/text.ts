// engine/text.ts says how errors are written.
import { section } from "../text/catalogue.ts";

export const text = section("scene", {
  notScene: "a scene must be an object or the name of a built-in scene, but it is {value}",
  noSuchScene: "there is no built-in scene {value}",
  notSceneName: "the name of a built-in scene must be one of {choices}, but it is {value}",
  laterVersion:
    "version is {value}, and this release reads version 1; open the scene in a later release",
  noFields: 'the scene needs the field "version" (1); it has no fields',
  noVersion: 'the scene needs the field "version" (1); it has {choices}',
  noDimensions: 'the scene needs the field "dimensions" (1, 2 or 3); it has {choices}',
  badVersion: "{field} must be 1, but it is {value}",
  badDimensions: "{field} must be 1, 2 or 3, but it is {value}",
  tooManyEntries: "{field} has {found} entries, and the limit is {most}",

  notObject: "{field} must be an object, but it is {value}",
  missingField: '{field} needs the field "{name}"',
  unknownField: "{field} has an unknown field {value}; its fields are {known}",
  notText: "{field} must be text of at most {most} characters, but it is {value}",
  emptyText: "{field} must be some text, but it is {value}",
  notList: "{field} must be a list of at most {most}, but it is {value}",
  emptyList: "{field} must be a list of at least 1, but it is {value}",
  notVector:
    "{field} must be a list of {length} (one number for each of the scene's dimensions), but it is {value}",
  notShape: "{field} must be a known shape ({known}), but it is {value}",
  notReference: "{field} must be an id or an index from 0, but it is {value}",
  notSelection: "{field} must be an id, an index, a group, or a list of them, but it is {value}",
  viewInsideOut: "The view's upper edges must be beyond its lower ones on every axis",

  repeatedId: "Two parts of the same kind have the id {value}",
  noSuchEntry:
    '{field} refers to {value}, which is not among the scene\'s "{list}". Use an id, or an index from 0 to {max}',
  noEntries: '{field} refers to {value}, but the scene has no "{list}"',
  namesNothing: "{field} names nothing",

  bodyDimensions: "a {shape} needs {min} dimensions",
  bodyEitherDimensions: "a {shape} needs {min} or {max} dimensions",
  nodesLimit:
    "with this {shape} of size {size}, the scene would pass the limit of {count} nodes; use smaller or fewer bodies",
  springsLimit:
    "with this {shape} of size {size}, the scene would pass the limit of {count} springs; use smaller or fewer bodies",
  facesLimit:
    "with this {shape} of size {size}, the scene would pass the limit of {count} faces; use smaller or fewer bodies",

  badState: "the saved state does not fit this scene, so it starts from its beginning",
  noSuchPin: "There is no mass {value} to pin or free",
  noSuchCut: "There is no spring {value} to cut",
});

export const controlText = section("sceneControl", {
  never: "never",
  numberedMass: "Mass {number}",
  numberedStiffness: "Stiffness {number}",
  length: "Length",
  numberedLength: "Length {number}",

  noSuchControl: "There is no control named {value}",
  badName:
    '{field} must be a letter followed by letters, digits, "_" or "-", and neither "scene" nor "paused", but it is {value}',
  badOptionName:
    '{field} must be a small letter followed by small letters, digits or "-", but it is {value}',
  notValue: "{field} must be a control's value, but it is {value}",
  notValues: "{field} must be an object of control values, but it is {value}",
  notOptions: "{field} must be an object of options, but it is {value}",
  repeatedName: "{field} {value} is used twice",
  noSuchProperty: "There is no property {value} that this control could set",
  needsSection: "{field} {value} needs a scene with {section}",
  needsNoTarget: "{field} must be left out, as {name} belongs to the whole scene",
  needsOneNode: "{field} must name one node, as {value} is a position",
  emptyRange: "Most must be more than Least",
  logFromZero: "{field} must be more than 0 for a logarithmic scale",
  optionsNeedPreset: '{field} needs the property "preset"',
  presetWithTarget: "{field} must be left out of a preset",
  fewOptions: "{field} must hold at least two options",
  badSetting:
    "{field} names {value}, which must be another control, and neither a preset nor a body's parameter",

  notNumber: "{field} must be a number, such as 0.5 or 2e-3, but it is {value}",
  notQuantity: "{field} must be a number in {unit}, such as 0.5 or 2e-3, but it is {value}",
  ambiguous: "{field}: {value} is ambiguous. Do you mean {large} or {small}? Type one of those.",
});

export const fileText = section("sceneFile", {
  tooLarge: "{file} is larger than the limit of {megabytes} MB",
  utf16: "{file} is saved as UTF-16. Save it as UTF-8 text, and open it again.",
  richText: "{file} is saved as rich text. Save it as plain text, and open it again.",
  textBefore:
    "{file} has text before its scene. Remove all that is outside the outer curly brackets.",
  empty: "{file} is empty, so it holds no scene.",
  mesh: "{file} is not a scene, but looks like a mesh. End its name with .obj or .mesh, as its format asks, and open it as a file.",
  other:
    "{file} is not a scene. Open a scene that was saved as .json, or a mesh that ends in .obj, .mesh, or .node and .ele.",
  badJson:
    "{file} is not valid JSON, so it cannot be a scene. Look near line {near} for a stray or missing comma, bracket or straight double quote, a comment, or a word such as NaN.",
  cutShort:
    "{file} is not valid JSON, so it cannot be a scene. It does not end with }, so it may have been cut short.",
  unreachable:
    'the scene file "{address}" could not be fetched. It must be on a web server that allows this page to read it. ({cause})',
  refused: 'the scene file "{address}" could not be fetched: the server answered {answer}',
});

export const linkText = section("sceneLink", {
  damaged:
    "This link is damaged: it was cut short or altered. Ask for it again, or for the scene as a file.",
  stateLost:
    "This link is damaged: it was cut short or altered. Its saved state is lost, so the scene starts from its beginning.",
  altered:
    'This link is damaged: it was cut short or altered, so this may not be what was sent. If you edited it yourself, remove its "_sum".',
  incomplete:
    "This address was copied from a lab whose set-up did not fit in it, so this is not what was on that screen. Ask for a link or a file from Share.",
  tooLargeToMake: "what this link would hold is larger than the limit of {megabytes} MB",
  tooLargeToOpen: "This link is refused: it unpacks to more than the limit of {megabytes} MB.",
  notNumbers: "{field} must be numbers parted by commas, but it is {value}",
});

export const blowUpText = section("blowUpCause", {
  mirrorWalls:
    "Mirror walls add energy at each bounce, and a step of {step} s is too long for the motion that follows.",
  overshoot:
    "A step of {step} s is too long for the stiffest springs or dampers, so each one overshoots further than the last. Steps below {safe} s are safe.",
  eulerOvershoot:
    "A step of {step} s is too long for the stiffest springs or dampers, so each one overshoots further than the last. Steps below {safe} s are safe with leapfrog.",
  euler: "Explicit Euler adds energy at every step, however short.",
  implicit:
    "The solver stopped too far from the answer to each step, or the motion left the range of numbers.",
  violent: "The time step is too long for motion this violent.",
});

export const traceText = section("traceUnit", { breaks: "breaks" });
