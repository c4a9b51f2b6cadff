// Records a canvas with the browser's own recorder.

/** Slide programs play H.264 best. Not every browser can write it. */
const types = ["video/mp4;codecs=avc1", "video/webm;codecs=vp9", "video/webm", "video/mp4"];

/** Thin lines and small type need more than a camera's pictures do. */
const videoBitsPerSecond = 6e6;

/** Undefined if the browser cannot record. */
export function clipType(): string | undefined {
  return types.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));
}

export class Clip {
  readonly #recorder: MediaRecorder;
  readonly #seconds: number;
  readonly #began = performance.now();
  /** Settles when it has stopped, by itself or not. */
  readonly file: Promise<Blob>;

  constructor(canvas: HTMLCanvasElement, seconds: number) {
    const mimeType = clipType() ?? "";
    const stream = canvas.captureStream();
    const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond });
    const parts: Blob[] = [];
    this.#recorder = recorder;
    this.#seconds = seconds;
    const timer = setTimeout(() => this.stop(), 1000 * seconds);
    this.file = new Promise((resolve, reject) => {
      recorder.ondataavailable = ({ data }) => parts.push(data);
      recorder.onerror = ({ error }) => reject(error);
      recorder.onstop = () => {
        clearTimeout(timer);
        for (const track of stream.getTracks()) track.stop();
        resolve(new Blob(parts, { type: mimeType.split(";")[0] }));
      };
    });
    recorder.start();
  }

  /** From 0 to 1. */
  get progress(): number {
    return (performance.now() - this.#began) / (1000 * this.#seconds);
  }

  stop(): void {
    if (this.#recorder.state !== "inactive") this.#recorder.stop();
  }
}
