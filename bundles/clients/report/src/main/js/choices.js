/** The lists from which a reader chooses what a chart shows. */
import { make } from "./text.js";

export class Choices {
  element = make("div", "choices");
  /** @type {HTMLSelectElement[]} */
  #lists = [];
  #loaded = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.element.addEventListener("change", onChange);
  }

  /** The index of each list's chosen option. */
  get chosen() {
    return this.#lists.map((list) => list.selectedIndex);
  }

  /**
   * What was chosen stays chosen, unless the lists are others.
   * @param {Choice[]} choices
   */
  load(choices) {
    if (this.#loaded === JSON.stringify(choices)) return;
    this.#loaded = JSON.stringify(choices);
    this.#lists = choices.map(({ label, options, first = 0 }) =>
      Object.assign(make("select", "", ...options.map((option) => new Option(option))), {
        selectedIndex: first,
        ariaLabel: label,
      }),
    );
    this.element.replaceChildren(...this.#lists.map((list, i) => make("label", "", choices[i].label, list)));
  }
}
