import { section } from "../../text/catalogue.ts";

export const text = section("share", {
  panel: "Share",
  way: "Way to share",
  link: "Link",
  embed: "Embed",
  file: "File",
  pictureTab: "Picture",
  fromNow: "Start from the current state",
  fromMoment: "Start from the current state (t = {time} s)",
  startPaused: "Start paused",
  leftOut:
    "This starts from the beginning, without this run’s {parts}. To keep them, tick “Start from the current state”.",
  instrumentsLeftOut: "The open instrument and its settings are included, but not its results.",
  dataGoes: "The measured data goes with it.",
  dataLeftOut:
    "The measured data is too large for a link, which leaves it out. A saved file keeps it.",
  forStudent: "This opens the worksheet as the student {student}, without any answers.",
  brokenSprings: { one: "{count} broken spring", other: "{count} broken springs" },
  pins: { one: "{count} pin", other: "{count} pins" },

  copy: "Copy",
  copyNamed: "Copy {what}",
  copied: "Copied.",
  clipboardBlocked:
    "The clipboard is blocked here. The text is selected: copy it with Ctrl+C or ⌘C.",
  address: "Address of the hosted lab",
  notAnAddress: "This must be a web address, such as {example}",
  elsewhere: "Use a copy hosted somewhere else",
  fromDisk:
    "This lab was opened from disk, so its links work only on this computer. Students need a hosted copy: put index.html, its two scripts and the folder lang on any web site, and give its address here. Or send them a file instead.",
  noAddress:
    "Links and embeds need a hosted copy of the lab, and this page names none. Give its address here, or send a file instead.",
  longLink:
    "This link has {length} characters, and some systems cut links past {most}. A file is safer.",
  tooLarge: "This scene is too large for a link or an embed. Send it as a file.",

  studentsControls: "Controls that students get",
  studentsPanels: "Panels that students get",
  studentsGet: "Students get {controls} and {panels}. Choose which under Embed.",
  controls: { one: "{count} control", other: "{count} controls" },
  panels: { one: "{count} panel", other: "{count} panels" },
  everyControl: "every control",
  everyPanel: "every panel",
  limited: "This file offers only what was ticked for students.",
  showEverything: "Show everything",

  frame: "Frame, for Canvas, Moodle and most sites",
  element: "Element, for pages that allow scripts",
  usesPlayer: "These panels need only {script}, which is a smaller download.",
  mayUsePlayer:
    "With no panels but the hint, playback, trace and energy, the element uses a smaller script.",
  preview: "Preview",
  openInLab: "Open “{title}” in Springlab",

  offline: "Download as one HTML file",
  offlineHelp: "The whole lab with this scene in it. Works offline.",
  saveScene: "Save scene",
  saveChangedHelp:
    "As JSON, with the changed start in place of the scene’s own. Restore first to save that.",
  saveSceneHelp: "As JSON, to edit or to open later.",
  open: "Open scene or mesh",
  openHelp: "Choose a JSON scene or a mesh (OBJ, MEDIT or TetGen), or drop one on the lab.",
  saving: "Saving {name}",
  notSaved: "It could not be saved. {cause}",
  copyPicture: "This page may block downloads. If nothing was saved, copy or save this picture.",
  copyText:
    "This page may block downloads. If nothing was saved, copy this text into a file named {name}.",
  picture: "A still picture of the lab",
});

export const pictureText = section("share.picture", {
  graph: "Graph",
  none: "None",
  size: "Size",
  sized: "{name}, {width} × {height}",
  slide: "Slide",
  large: "Large slide",
  page: "Page",
  column: "Column",
  square: "Square",
  scene: "Scene",
  title: "Title",
  values: "Values",
  dark: "Dark",
  save: "Save picture",
  record: "Record clip",
  stop: "Stop and save",
  length: "Length",
  seconds: "{seconds} s",
  recording: "Recording",
  clipHelp: "The clip plays on from this moment. You can drag things while it is recorded.",
  noFrames: "Nothing was recorded. Let the clip run for longer, with the lab in sight.",
  copyClip: "This page may block downloads. If nothing was saved, save this clip from its menu.",
  noRecorder: "This browser cannot record a clip.",
});
