// Scrubbing back through the recording, and skipping ahead of real time.
import { html } from "lit";
import { live } from "lit/directives/live.js";
import { recordedSpan, seek } from "../../engine/recording.ts";
import { runInSlices } from "../../measure/slices.ts";
import type { Player } from "../../page/player.ts";
import type { Bench } from "../bench.ts";
import { reading } from "./instrument.ts";

const skippedSteps = 6000;

export function rewindTo(bench: Bench, player: Player, frame: number): void {
  bench.host.setPlaying(false);
  seek(player.lab, frame);
  player.view.rewind();
  player.view.follow();
  bench.setupChanged();
}

export class Timeline {
  readonly #bench: Bench;
  #cancel: (() => void) | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get skipping(): boolean {
    return this.#cancel !== undefined;
  }

  stop(): void {
    this.#cancel?.();
    this.#cancel = undefined;
    this.#bench.redraw();
  }

  view(player: Player) {
    const { count, current } = recordedSpan(player.lab);
    const scrub = ({ target }: Event) => {
      this.stop();
      rewindTo(
        this.#bench,
        player,
        Math.min((target as HTMLInputElement).valueAsNumber, recordedSpan(player.lab).count - 1),
      );
    };
    return html`
      <div class="timeline">
        <label for="timeline">Timeline</label>
        <input type="range" id="timeline" min="0" max=${count - 1} aria-valuetext="${reading(player.lab.time())} s"
          .style=${`--filled: ${count > 1 ? current / (count - 1) : 1}`} .value=${live(String(current))}
          @pointerdown=${() => this.#bench.host.setPlaying(false)} @input=${scrub}>
        <button class="plain" @click=${() => (this.skipping ? this.stop() : this.#skip(player))}>
          ${this.skipping ? "Stop" : `Skip ${reading(skippedSteps * player.lab.get("timeStep"), 2)} s ahead`}
        </button>
      </div>`;
  }

  #skip(player: Player): void {
    function* steps(): Generator<void, void> {
      for (let step = 0; step < skippedSteps; step++) yield player.simulation.step();
    }
    const failed = (error: unknown) => {
      this.stop();
      this.#bench.halt({ reason: "failure", error });
    };
    this.#cancel = runInSlices(steps(), (done) => done && this.stop(), failed);
    this.#bench.redraw();
  }
}
