/** The editor of the JSON, which is Ace. Its history is the draft's, so Ace's own is turned off. */

import { completions } from "./completion.js";
import { el } from "./dom.js";
import { outline } from "./outline.js";

/** @import { Catalogue, Fault } from "./types.js" */

export class JsonEditor {
  element = el("div", { className: "editor" });
  #ace = ace.edit(this.element, {
    // This comes first, since setting a mode starts its worker.
    useWorker: false,
    mode: "ace/mode/json",
    newLineMode: "unix",
    tabSize: 2,
    wrap: true,
    fontSize: 12,
    showPrintMargin: false,
    showFoldWidgets: false,
    highlightActiveLine: false,
    enableBasicAutocompletion: true,
    enableLiveAutocompletion: true,
    enableKeyboardAccessibility: true,
    textInputAriaLabel: "The experiment's JSON",
  });
  #showing = false;
  #marker = -1;
  /** @type {Ace.Point | undefined} */
  #fault;

  /**
   * @param {(text: string) => void} onEdit
   * @param {() => Catalogue} catalogue
   */
  constructor(onEdit, catalogue) {
    this.#ace.commands.removeCommands(["undo", "redo"]);
    // Typing over a selection removes and then inserts, and that is one edit.
    this.#ace.on("change", () => this.#showing || queueMicrotask(() => onEdit(this.#ace.getValue())));
    this.#ace.completers = [
      {
        identifierRegexps: [/[\w+$-]/],
        triggerCharacters: ['"'],
        getCompletions: (editor, session, at, _prefix, done) =>
          done(null, completions(catalogue(), editor.getValue(), session.doc.positionToIndex(at))),
      },
    ];
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #range(from, to) {
    const { doc } = this.#ace.session;
    return ace.Range.fromPoints(doc.indexToPosition(from), doc.indexToPosition(to));
  }

  /**
   * Replaces only what differs, so that the cursor and the scrolling stay.
   * @param {string} text
   */
  show(text) {
    const old = this.#ace.getValue();
    if (old === text) return;
    const shorter = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    while (head < shorter && old[head] === text[head]) head++;
    while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.#showing = true;
    this.#ace.session.replace(this.#range(head, old.length - tail), text.slice(head, text.length - tail));
    this.#showing = false;
    if (!old) this.#ace.moveCursorToPosition({ row: 0, column: 0 });
  }

  /** @param {Fault | undefined} fault */
  mark(fault) {
    const { session } = this.#ace;
    session.removeMarker(this.#marker);
    const range = fault?.place ? this.#rangeOf(fault.place) : undefined;
    this.#fault = range?.start;
    session.setAnnotations(fault && range ? [{ ...range.start, text: fault.problem, type: "error" }] : []);
    if (range) this.#marker = session.addMarker(range, "faulty", "text");
  }

  /** @param {string} place a line and a column, or a path, of which as much counts as the text has */
  #rangeOf(place) {
    const text = this.#ace.getValue();
    const [, line, column] = /line (\d+) column (\d+)$/.exec(place) ?? [];
    if (line) {
      // The reader reports the column after the character that it stopped at.
      const end = this.#ace.session.doc.positionToIndex({ row: Number(line) - 1, column: Number(column) - 1 });
      const last = text.slice(0, end).trimEnd().length;
      return this.#range(Math.max(0, last - 1), last);
    }
    const { places } = outline(text);
    const keys = place.split(".");
    const found = keys.map((_, cut) => places.get(keys.slice(0, keys.length - cut).join("."))).find(Boolean);
    return found && this.#range(found.from, found.to);
  }

  goToFault() {
    if (!this.#fault) return;
    this.#ace.clearSelection();
    this.#ace.moveCursorToPosition(this.#fault);
    this.#ace.scrollToLine(this.#fault.row, true, false);
    this.#ace.focus();
  }

  dispose() {
    this.#ace.destroy();
  }
}
