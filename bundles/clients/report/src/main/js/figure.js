/** One chart on the page: it draws when seen, answers the pointer, and saves itself. */
import { Choices } from "./choices.js";
import { SVG, pictureOfChart, savePicture } from "./picture.js";
import { Player } from "./player.js";
import { hint } from "./plots.js";
import { button, make } from "./text.js";

/** The widths of charts on paper, by their size. */
const PAPER_WIDTHS = { small: 300, normal: 620, wide: 860 };

export class Figure {
  #title = make("h3");
  #caption = make("figcaption");
  #canvas = make("div", "canvas");
  #tip = make("div", "tip");
  #printed = make("div", "printed");
  #run = "";
  #ring = document.createElementNS(SVG, "polygon");
  /** @type {import("echarts").ECharts | undefined} */
  #instance;
  /** @type {Drawing | undefined} */
  #drawing;
  #player = new Player(() => {
    this.#stale = true;
    this.draw();
  });
  #choices = new Choices(() => {
    this.#stale = true;
    this.draw();
  });
  #width = 0;
  #seen = false;
  #stale = true;
  #observers;

  /**
   * @param {Chart} chart
   * @param {((target: {branch: number, code: number}) => void) | undefined} onCode
   */
  constructor(chart, onCode) {
    this.chart = chart;
    const overlay = document.createElementNS(SVG, "svg");
    overlay.append(this.#ring);
    const saves = ["SVG", "PNG"].map((format) => {
      const save = button(format, () =>
        savePicture(this.#picture(this.#canvas.clientWidth, this.#run), this.chart.id, format),
      );
      save.title = `Save as ${format}`;
      return save;
    });
    const stage = make("div", "stage", this.#canvas, overlay, this.#tip);
    this.element = make(
      "figure",
      "card",
      make("header", "", this.#title, ...saves),
      stage,
      this.#caption,
      this.#printed,
    );
    this.element.dataset.chart = chart.id;
    this.#canvas.setAttribute("role", "img");
    for (const type of /** @type {const} */ (["pointermove", "click"])) {
      stage.addEventListener(type, (event) => {
        const target = this.#point(event)?.target;
        stage.classList.toggle("pressable", Boolean(onCode && target));
        if (type === "click" && target) onCode?.(target);
      });
    }
    stage.addEventListener("pointerleave", () => this.#show(undefined, 0, 0));
    const sight = (/** @type {IntersectionObserverEntry[]} */ entries) => {
      this.#seen = entries[entries.length - 1].isIntersecting;
      this.#refresh();
    };
    this.#observers = [
      new IntersectionObserver(sight, { rootMargin: "400px" }),
      new ResizeObserver(() => requestAnimationFrame(() => this.#refresh())),
    ];
    this.#observers.forEach((observer) => observer.observe(stage));
  }

  /**
   * @param {Chart} chart
   * @param {Extent | undefined} extent
   * @param {string} title
   * @param {string} run its name, for a saved picture
   */
  set(chart, extent, title, run) {
    this.#run = run;
    this.chart = { ...chart, extent };
    this.#title.textContent = this.#title.title = title;
    this.#caption.textContent = [chart.caption, chart.remark].filter(Boolean).join(" ");
    this.#canvas.setAttribute("aria-label", title);
    if (chart.frames) {
      this.#player.load(chart.frames);
      this.#caption.before(this.#player.element);
    } else {
      this.#player.element.remove();
    }
    this.#choices.load(chart.choices ?? []);
    if (chart.choices && !this.#choices.element.parentNode)
      this.element.firstElementChild?.after(this.#choices.element);
    this.#stale = true;
    this.#refresh();
  }

  #refresh() {
    if (this.#seen) this.draw();
  }

  /** Draws it, unless it is up to date or has no room. */
  draw() {
    const width = this.#canvas.clientWidth;
    if (width < 100 || (!this.#stale && width === this.#width)) return;
    this.#drawing = this.chart.draw(width, this.chart.extent, this.#player.frame, this.#choices.chosen);
    const size = { width, height: this.#drawing.height };
    this.#canvas.style.height = `${size.height}px`;
    this.#instance ??= echarts.init(this.#canvas, undefined, size);
    if (width !== this.#instance.getWidth() || size.height !== this.#instance.getHeight()) {
      this.#instance.clear();
      this.#instance.resize(size);
    }
    this.#instance.setOption({ ...this.#drawing.option }, true);
    [this.#width, this.#stale] = [width, false];
  }

  /** @param {MouseEvent} event */
  #point(event) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const finding = this.#drawing?.probe?.(x, y);
    this.#show(finding, x, y);
    return finding;
  }

  /**
   * @param {Finding | undefined} finding
   * @param {number} x
   * @param {number} y
   */
  #show(finding, x, y) {
    this.#ring.setAttribute("points", finding?.outline?.join(" ") ?? "");
    this.#tip.replaceChildren(...(finding ? [hint(finding.lines)] : []));
    const room = this.#width - this.#tip.offsetWidth;
    this.#tip.style.left = `${Math.max(0, x + 16 < room ? x + 16 : x - 16 - this.#tip.offsetWidth)}px`;
    this.#tip.style.top = `${y + 16}px`;
  }

  /**
   * @param {number} width
   * @param {string} run its name, if the picture is to say it
   */
  #picture(width, run) {
    const { choices = [], frames, extent } = this.chart;
    const { chosen } = this.#choices;
    const state = choices.map(({ label, options }, c) => `${label}: ${options[chosen[c]]}`);
    return pictureOfChart(this.chart.draw(width, extent, this.#player.frame, chosen), width, {
      title: this.#title.textContent ?? "",
      source: [run, frames?.[this.#player.frame], ...state].filter(Boolean).join(" · "),
      caption: this.#caption.textContent ?? "",
    });
  }

  /** Puts a picture that fits any paper in its place, until `unprint`. */
  print() {
    this.#printed.replaceChildren(this.#picture(PAPER_WIDTHS[this.chart.size ?? "normal"], ""));
  }

  unprint() {
    this.#printed.replaceChildren();
  }

  dispose() {
    this.#player.stop();
    this.#seen = false;
    this.#observers.forEach((observer) => observer.disconnect());
    this.#instance?.dispose();
    this.element.remove();
  }
}
