/** The palette, the forms and the JSON, kept in step. The JSON's text is the one source of truth. */

import { addressOf, button, el, fill } from "./dom.js";
import { change, draft, open, remarks } from "./draft.js";
import { Form, markFault } from "./form.js";
import { parse, print } from "./json.js";
import { showOpener } from "./opener.js";
import { palette, place } from "./palette.js";
import { explain, get, keepDrawn, pause, post } from "./server.js";

/** @import { Catalogue, Fault, Json, Opened, Page, Stage } from "./types.js" */

const TYPING_MILLIS = 200;

function download() {
  const href = URL.createObjectURL(new Blob([`${draft.json}\n`], { type: "application/json" }));
  el("a", { href, download: `${draft.name}.json` }).click();
  URL.revokeObjectURL(href);
}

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
  verdict = el("p", { className: "verdict", role: "status" });
  run = button("Run", () => this.start(), { className: "primary", disabled: true });
  back = button("Undo open", () => this.load({ draft: remarks.replaced ?? draft, notes: [] }, false), {
    title: "Bring back the experiment that was here before",
  });
  /** @type {HTMLInputElement} */
  name = el("input", { type: "text", id: "draft-name", oninput: () => change({ name: this.name.value }) });
  editor = el("textarea", {
    ariaLabel: "The experiment's JSON",
    spellcheck: false,
    oninput: () => {
      change({ json: this.editor.value });
      this.drawForms();
      this.validate();
    },
  });

  /** @param {HTMLElement} root */
  layOut(root) {
    const opener = button("Open…", () => showOpener(root, (opened) => this.load(opened, true)));
    const actions = el("div", { className: "actions" }, this.back, opener, button("Download", download), this.run);
    const source = el("section", { className: "source card" }, el("h2", {}, "JSON"), this.verdict, this.editor);
    fill(
      root,
      el("div", { className: "bar pinned" }, el("label", { className: "title" }, "Experiment", this.name), actions),
      this.notes,
      el("div", { className: "compose" }, this.stages.element, this.forms, source),
    );
  }

  /**
   * @param {Opened} opened
   * @param {boolean} undoable
   */
  load(opened, undoable) {
    open(opened);
    if (!undoable) remarks.replaced = undefined;
    this.draw();
  }

  draw() {
    this.name.value = draft.name;
    if (this.editor.value !== draft.json) this.editor.value = draft.json;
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
    this.back.hidden = !remarks.replaced;
    this.stages.show(this.catalogue.stages);
    this.drawForms();
    this.validate();
  }

  /** While the text is not JSON, the forms rest, so that they cannot overwrite it. */
  drawForms() {
    this.forms.inert = !parse(draft.json);
    if (this.forms.inert) return;
    const focused = this.forms.contains(document.activeElement) ? document.activeElement?.id : "";
    const form = new Form(this.catalogue, this.unfolded, () => this.drawForms());
    const whole = { name: "", path: "", schema: this.catalogue.schema, required: true };
    fill(this.forms, form.cards({ ...whole, get: () => parse(draft.json), set: (value) => this.write(value) }));
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Json | undefined} experiment */
  write(experiment) {
    const order = Object.keys(this.catalogue.schema.properties ?? {});
    const members = Object.entries(experiment ?? {}).sort(([a], [b]) => order.indexOf(a) - order.indexOf(b));
    change({ json: print(Object.fromEntries(members)) });
    this.editor.value = draft.json;
    this.validate();
  }

  /** @param {Stage} stage */
  add(stage) {
    const experiment = parse(draft.json);
    if (!experiment) return;
    const placed = place(this.catalogue, stage, experiment, this.catalogue.schema);
    if (!placed) {
      fill(
        this.notes,
        el(
          "p",
          { className: "note" },
          `This experiment has no single place for the ${stage.kind} “${stage.type}”. ${stage.description}`,
        ),
      );
      return;
    }
    this.write(placed.value);
    this.drawForms();
    document.getElementById(placed.path)?.focus();
  }

  async validate() {
    const turn = ++this.turn;
    await pause(TYPING_MILLIS);
    if (turn !== this.turn) return;
    /** @type {{ runs: number, fault?: Fault }} */
    const { runs, fault } = await post("validate", {}, draft).catch((error) => ({
      fault: { place: "", problem: error.message },
    }));
    if (turn !== this.turn) return;
    // A fault in the data may have been cured in its file, so it does not stop another try.
    this.run.disabled = fault !== undefined;
    this.tell(fault ?? remarks.fault, runs);
  }

  /**
   * @param {Fault | undefined} fault
   * @param {number} runs
   */
  tell(fault, runs) {
    this.verdict.className = `verdict ${fault ? "fault" : "good"}`;
    this.verdict.textContent = fault ? explain(fault) : `Valid: ${runs} ${runs === 1 ? "run" : "runs"}`;
    markFault(this.forms, fault);
  }

  async start() {
    this.run.disabled = true;
    try {
      const { id } = await post("start", {}, draft);
      Object.assign(remarks, { task: id, fault: undefined });
      location.hash = addressOf("live", { id });
    } catch (failure) {
      this.run.disabled = false;
      this.tell({ place: "", problem: /** @type {Error} */ (failure).message }, 0);
    }
  }
}

/** @type {Page} */
export async function composePage(root, _query, left) {
  const composer = new Composer();
  await keepDrawn("plugins", left, async () => {
    composer.catalogue = await get("catalogue");
    composer.draw();
  });
  composer.layOut(root);
}
