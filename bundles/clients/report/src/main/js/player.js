/** A button and a slider that move a chart through its frames. */
import { button, make } from "./text.js";

const FRAME_MILLIS = 160;

export class Player {
  #slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: "Frame" });
  #name = make("span");
  #toggle = button("Play", () => (this.#timer === undefined ? this.#play() : this.stop()));
  /** @type {string[]} */
  #frames = [];
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #onFrame;

  /** @param {() => void} onFrame */
  constructor(onFrame) {
    this.#onFrame = onFrame;
    this.element = make("div", "player", this.#toggle, this.#slider, this.#name);
    this.#slider.addEventListener("input", () => {
      this.stop();
      this.#go(this.frame);
    });
  }

  get frame() {
    return this.#slider.valueAsNumber;
  }

  /**
   * Comes to rest on the last of these frames, unless it has them already.
   * @param {string[]} frames
   */
  load(frames) {
    if (frames.join() === this.#frames.join()) return;
    this.stop();
    this.#frames = frames;
    this.#slider.max = this.#slider.value = String(frames.length - 1);
    this.#name.textContent = frames[this.frame];
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#toggle.textContent = "Play";
  }

  #play() {
    if (this.frame === this.#frames.length - 1) this.#go(0);
    this.#toggle.textContent = "Pause";
    this.#timer = setInterval(() => this.#go(this.frame + 1), FRAME_MILLIS);
  }

  /** @param {number} frame */
  #go(frame) {
    this.#slider.valueAsNumber = frame;
    this.#name.textContent = this.#frames[frame];
    if (frame === this.#frames.length - 1) this.stop();
    this.#onFrame();
  }
}
