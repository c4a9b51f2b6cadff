// Worksheets: steps beside the lab for a student, and writing and marking them for a teacher.
import { html } from "lit";
import type { Playback } from "../../page/playback.ts";
import type { Feature } from "../../shell/feature.ts";
import type { Panel } from "../../shell/panel.ts";
import equationStyles from "../../widgets/equation.css";
import { icon } from "../../widgets/icons.ts";
import { listWorksheets } from "./library/library.ts";
import { coverCard, draftCard, sittingCard } from "./student/card.ts";
import { limitsOf } from "./student/offer.ts";
import { paperView } from "./student/paper-view.ts";
import { Participant } from "./student/participant.ts";
import { TeacherDrawer } from "./teacher/drawer.ts";
import { authorText, text } from "./text.ts";
import styles from "./worksheet.css";

const worksheetOf = ({ experiment }: Playback) => experiment.built.outline.worksheet;

export const worksheet: Feature = {
  styles: [equationStyles, styles],
  create(context) {
    const participant = new Participant(context);
    const teacher = new TeacherDrawer(context, participant);
    const { author } = teacher;
    const panel: Panel = {
      name: "worksheet",
      label: text.panel,
      suits: (playback) => worksheetOf(playback) !== undefined,
      drawer: {
        icon: icon("notes"),
        view: (playback) => teacher.view(playback),
        isAvailable: () => teacher.isOffered,
        replacesTrace: () => true,
        hasNoButton: true,
        isWide: true,
        isOfOneScene: true,
      },
    };

    function sideView(playback: Playback) {
      const { sitting } = participant;
      const sheet = author.worksheet;
      if (!sheet || context.editing || !context.access.has("worksheet")) return undefined;
      if (sitting) return sittingCard(participant, sitting, playback);
      if (context.drawer === "worksheet" && teacher.isOffered)
        return author.tab === "steps" ? draftCard(sheet, author.step ?? -1) : undefined;
      return coverCard(participant, sheet, teacher.isOffered ? () => author.open() : undefined);
    }

    function sceneToolsView(playback: Playback) {
      const label = worksheetOf(playback) ? authorText.edit() : authorText.write();
      return teacher.isOffered
        ? html`<button class="option" @click=${() => author.open()}><b>${label}</b><span>${authorText.writeHelp()}</span></button>`
        : undefined;
    }

    return {
      panels: [panel],
      takePage: () => participant.takePage(),
      flush: () => author.commit(),
      attach(playback, sameScene) {
        teacher.attach(sameScene);
        participant.attach(playback, sameScene);
      },
      opened: () => participant.resume(),
      drawerChanged: () => void author.finishBoxes(),
      hasEdits: () => author.hasEdits,
      takesFiles: (files) => teacher.takesFiles(files),
      limits: () =>
        participant.sitting?.limits ??
        (context.playback?.experiment.student ? limitsOf(context, undefined) : undefined),
      sideView,
      paperView(playback) {
        const sheet = context.access.has("worksheet") ? worksheetOf(playback) : undefined;
        return sheet && paperView(sheet, participant.sitting);
      },
      sceneToolsView,
      worksheets: () => listWorksheets(context),
    };
  },
};
