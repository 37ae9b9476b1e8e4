/** The palette, the forms and the JSON, kept in step. The JSON's text is the one source of truth. */

import { addressOf, button, complaint, el, fill, saveText } from "./dom.js";
import { change, draft, editable, open, remarks, travel, versions } from "./draft.js";
import { JsonEditor } from "./editor.js";
import { Form } from "./form.js";
import { parse, print } from "./json.js";
import { located, markFault, markReplaced } from "./marks.js";
import { showOpener } from "./opener.js";
import { palette, place } from "./palette.js";
import { ask, explain, get, keepDrawn, pause, post } from "./server.js";

/** @import { Catalogue, Fault, Json, Page, Stage, Validation } from "./types.js" */

const TYPING_MILLIS = 200;

class Composer {
  /** @type {Catalogue} */
  catalogue = { stages: [], schema: {} };
  /** @type {Set<string>} */
  unfolded = new Set();
  /** Counts the changes, so that a late verdict on an older text is dropped. */
  turn = 0;

  stages = palette((stage) => this.add(stage));
  forms = el("div", { className: "forms" });
  notes = el("div");
  /** The answer to the last click. It stays in view however far the page is scrolled. */
  answer = el("div", { className: "answer" });
  verdict = el("p", { className: "verdict", role: "status", onclick: () => this.editor.goToFault() });
  run = button("Run", () => this.start(), { className: "primary", disabled: true });
  undo = button("Undo", () => this.travel("undo"), { title: "Ctrl+Z" });
  redo = button("Redo", () => this.travel("redo"), { title: "Ctrl+Shift+Z" });
  /** @type {HTMLInputElement} */
  name = el("input", { type: "text", id: "draft-name", oninput: () => this.change({ name: this.name.value }, "name") });
  editor = new JsonEditor(
    (json) => {
      if (json === draft.json) return;
      this.change({ json }, "editor");
      this.drawForms();
    },
    () => this.catalogue,
  );

  /** @param {HTMLElement} root */
  layOut(root) {
    const opener = button("Open…", () => showOpener(root, (opened) => this.load(opened)));
    const suggest = button("Suggest settings", () => this.suggest(), {
      title: "Replace the draft by what fmc train would choose for its data",
    });
    const download = button("Download", () => this.download());
    const actions = el("div", { className: "actions" }, this.undo, this.redo, opener, suggest, download, this.run);
    const source = el("section", { className: "source card" }, el("h2", {}, "JSON"), this.verdict, this.editor.element);
    fill(
      root,
      el(
        "div",
        { className: "bar pinned" },
        el("label", { className: "title" }, "Experiment", this.name),
        actions,
        this.answer,
      ),
      this.notes,
      el("div", { className: "compose" }, this.stages.element, this.forms, source),
    );
  }

  /** @param {import("./types.js").Opened} opened */
  load(opened) {
    open(opened);
    this.draw();
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    travel(way);
    this.draw();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
    const elsewhere = event.target instanceof Element && event.target.closest("dialog, .palette input, .ace_search");
    if ((key === "z" || key === "y") && !elsewhere) {
      event.preventDefault();
      this.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    }
  }

  /** @type {typeof change} */
  change(changes, typedAt) {
    change(changes, typedAt);
    this.changed();
  }

  changed() {
    this.editor.show(draft.json);
    this.undo.disabled = versions.undo.length === 0;
    this.redo.disabled = versions.redo.length === 0;
    fill(this.answer);
    this.validate();
  }

  draw() {
    this.name.value = draft.name;
    const notes = [...remarks.notes, ...(draft.base ? [`paths are relative to ${draft.base}`] : [])];
    fill(
      this.notes,
      notes.length > 0 &&
        el(
          "ul",
          { className: "note" },
          notes.map((note) => el("li", {}, note)),
        ),
    );
    this.stages.show(this.catalogue.stages);
    this.drawForms();
    this.changed();
  }

  /** While the text is not JSON, the forms rest, so that they cannot overwrite it. */
  drawForms() {
    this.forms.inert = !editable(draft.json);
    if (this.forms.inert) return;
    const focused = this.forms.contains(document.activeElement) ? document.activeElement?.id : "";
    const form = new Form(this.catalogue, this.unfolded, () => this.drawForms());
    const whole = { name: "", path: "", schema: this.catalogue.schema, required: true };
    // Every field reads it, and it may be megabytes.
    let [text, experiment] = ["", parse("")];
    const get = () => {
      if (text !== draft.json) [text, experiment] = [draft.json, parse(draft.json)];
      return experiment;
    };
    fill(this.forms, form.cards({ ...whole, get, set: (value) => this.write(value) }));
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Json | undefined} experiment */
  write(experiment) {
    const order = Object.keys(this.catalogue.schema.properties ?? {});
    const members = Object.entries(experiment ?? {}).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    const box = document.activeElement instanceof HTMLInputElement ? document.activeElement.id : "";
    this.change({ json: print(Object.fromEntries(members)) }, box);
  }

  /** @param {Stage} stage */
  add(stage) {
    const experiment = editable(draft.json);
    const placed = experiment && place(this.catalogue, stage, experiment, this.catalogue.schema);
    if (!placed) {
      const why = experiment
        ? `This experiment has no single place for the ${stage.kind} “${stage.type}”. ${stage.description}`
        : "Mend the JSON first, so that nothing in it is lost.";
      fill(this.answer, el("p", { className: "note" }, why));
      return;
    }
    this.write(placed.value);
    this.drawForms();
    document.getElementById(placed.path)?.focus();
  }

  async validate() {
    const turn = ++this.turn;
    this.verdict.classList.add("stale");
    await pause(TYPING_MILLIS);
    if (turn !== this.turn) return;
    /** @type {Validation} */
    const { runs, withRows, fault } = await ask("validate", {}, draft).catch((error) => ({
      runs: 0,
      fault: { place: "", problem: error.message },
    }));
    if (turn !== this.turn) return;
    // A box that is unclear holds no value that could be run.
    const unclear = [...this.forms.querySelectorAll("input")].find((box) => box.validationMessage);
    const own = unclear && { place: unclear.id, problem: unclear.validationMessage };
    // A fault in the data may have been cured in its file, so it does not stop another try.
    this.run.disabled = runs === 0 || own !== undefined;
    const count = `${runs} ${runs === 1 ? "run" : "runs"}`;
    const valid = withRows ? `Valid: ${count}` : `The settings are valid: ${count}. The data is checked when it runs`;
    this.tell(own ?? fault ?? remarks.fault ?? (withRows ? undefined : remarks.unreadable), valid);
  }

  /**
   * @param {Fault | undefined} fault
   * @param {string} otherwise what to say if there is none
   */
  tell(fault, otherwise) {
    const experiment = parse(draft.json) ?? {};
    const unused = markReplaced(this.forms, experiment);
    const aside = unused.length > 0 ? `. No run uses the experiment's own ${unused.join(", ")}` : "";
    const mark = fault && located(fault, experiment, Object.keys(this.catalogue.schema.properties ?? {}));
    this.verdict.className = `verdict ${fault ? "fault" : "good"}`;
    this.verdict.textContent = fault ? explain(fault) : otherwise + aside;
    markFault(this.forms, mark);
    this.editor.mark(mark);
  }

  async suggest() {
    fill(this.answer, el("p", { className: "note" }, "Reading the data…"));
    const { json } = draft;
    try {
      const opened = await post("suggestion", {}, draft);
      if (json === draft.json) this.load(opened);
    } catch (failure) {
      fill(this.answer, complaint(failure));
    }
  }

  /** The server makes its paths absolute. Without a server the text is still worth keeping. */
  async download() {
    saveText(`${draft.name}.json`, await post("portable", {}, draft).catch(() => draft.json));
  }

  async start() {
    this.run.disabled = true;
    try {
      const { id } = await post("start", {}, draft);
      Object.assign(remarks, { task: id, fault: undefined });
      location.hash = addressOf("live", { id });
    } catch (failure) {
      this.run.disabled = false;
      fill(this.answer, complaint(failure));
    }
  }
}

/** @type {Page} */
export async function composePage(root, _query, left) {
  const composer = new Composer();
  left.addEventListener("abort", () => {
    composer.turn++;
    composer.editor.dispose();
  });
  await keepDrawn("plugins", left, async () => {
    composer.catalogue = await get("catalogue");
    if (!left.aborted) composer.draw();
  });
  composer.layOut(root);
  document.addEventListener("keydown", (event) => composer.onKey(event), { signal: left });
  // The user may have been away to mend a file.
  addEventListener("focus", () => composer.validate(), { signal: left });
}
