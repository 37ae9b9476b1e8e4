/** One chart on the page: it draws when seen, answers the pointer, and saves itself. */
import { Choices } from "./choices.js";
import { Player } from "./player.js";
import { hint } from "./plots.js";
import { button, make } from "./text.js";

const SVG = "http://www.w3.org/2000/svg";

/** A PNG has this many pixels to each on the screen, which is enough for print. */
const PRINT_SCALE = 3;

export class Figure {
  #title = make("h3");
  #caption = make("figcaption");
  #canvas = make("div", "canvas");
  #tip = make("div", "tip");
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
      const save = button(format, () => this.#save(format));
      save.title = `Save as ${format}`;
      return save;
    });
    const stage = make("div", "stage", this.#canvas, overlay, this.#tip);
    this.element = make("figure", "card", make("header", "", this.#title, ...saves), stage, this.#caption);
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
   */
  set(chart, extent, title) {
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

  /** @param {string} format */
  #save(format) {
    const width = this.#canvas.clientWidth;
    const { height, option } = this.chart.draw(width, this.chart.extent, this.#player.frame, this.#choices.chosen);
    const sheet = make("div");
    const renderer = format === "SVG" ? "svg" : "canvas";
    const copy = echarts.init(sheet, undefined, { renderer, width, height, devicePixelRatio: PRINT_SCALE });
    copy.setOption({ ...option });
    copy.getZr().flush();
    const link = make("a");
    link.download = `${this.chart.id.replace(/[^\p{L}\p{N}.-]+/gu, "_")}.${format.toLowerCase()}`;
    const picture = sheet.querySelector("svg");
    if (picture) {
      picture.removeAttribute("style");
      picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
      // The browser's serialiser escapes text; this ECharts' own does not.
      const text = new XMLSerializer().serializeToString(picture);
      link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    } else {
      link.href = copy.getDataURL({ pixelRatio: PRINT_SCALE });
    }
    link.click();
    copy.dispose();
  }

  dispose() {
    this.#player.stop();
    this.#seen = false;
    this.#observers.forEach((observer) => observer.disconnect());
    this.#instance?.dispose();
    this.element.remove();
  }
}
