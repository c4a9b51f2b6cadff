// The button that saves a table for a spreadsheet.
import { html, nothing } from "lit";
import { type Column, csvText } from "../analysis/csv.ts";
import { download, downloadsMayBeBlocked, fileName } from "./download.ts";
import { csvExportText as text } from "./text.ts";
import { tickView } from "./tick.ts";

export class CsvExport {
  readonly #changed: () => void;
  #decimalComma = false;
  #outcome: { csv?: string } | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  forget(): void {
    this.#outcome = undefined;
  }

  view(title: string, columns: () => Column[]) {
    const choose = (checked: boolean) => {
      this.#decimalComma = checked;
      this.#changed();
    };
    const csv = this.#outcome?.csv;
    return html`
      <div class="fields export">
        <button class="plain" @click=${() => this.#save(title, columns())} @blur=${() => !csv && this.#show(undefined)}>${text.export()}</button>
        ${this.#outcome && !csv ? html`<p class="aside" role="status">${text.empty()}</p>` : tickView(text.decimalCommas(), this.#decimalComma, choose)}
      </div>
      ${csv ? html`<label class="copy">${text.copy()}<textarea readonly rows="3" .value=${csv}></textarea></label>` : nothing}`;
  }

  #save(title: string, columns: Column[]): void {
    if (columns.every(({ values }) => values.length === 0)) {
      this.#show({});
      return;
    }
    const csv = csvText(columns, this.#decimalComma);
    download(fileName(title, "csv"), new Blob([csv], { type: "text/csv" }));
    this.#show(downloadsMayBeBlocked ? { csv } : undefined);
  }

  #show(outcome: { csv?: string } | undefined): void {
    this.#outcome = outcome;
    this.#changed();
  }
}
