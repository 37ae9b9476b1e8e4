/// <reference types="echarts" />

/** What the script offers to pages. */
declare var fmcCharts: {
  /** Draws one run or study inside an element, or two runs side by side. */
  show(element: HTMLElement, views: Views[], options?: BoardOptions): Board;
  /** Fills the whole page with a report. */
  page(views: Views): void;
};

interface BoardOptions {
  /** Called when a code is clicked. Run and branch are indices. */
  onCode?: (clicked: { run: number; branch: number; code: number }) => void;
  /** What to call each of two runs. */
  names?: string[];
  /** The ids of the sections to draw; all by default. */
  sections?: string[];
  /** The address of one of a study's runs, if it has one. */
  linkOf?: (folder: string, hasReport: boolean) => string | undefined;
  /** How two runs were made differently: for each difference, its place and the two values. */
  differences?: string[][];
}

interface Board {
  /** Redraws in place. */
  update(views: Views[]): void;
  /** Draws the charts that have not yet come into view. */
  drawAll(): void;
  dispose(): void;
}

type Extent = [low: number, high: number];

/** One picture. It is laid out only when it comes into view. */
interface Chart {
  /** Charts of two runs are paired by this. */
  id: string;
  section: string;
  title: string;
  caption?: string;
  /** A sentence that follows the caption. */
  remark?: string;
  size?: "small" | "wide";
  /** The range of its colours, which a pair shares. */
  extent?: Extent;
  /** The names of its frames, if it can be played. The last is the one at rest. */
  frames?: string[];
  /** What the reader may choose. `draw` is given the index of each chosen option. */
  choices?: Choice[];
  draw(width: number, extent?: Extent, frame?: number, chosen?: number[]): Drawing;
}

interface Choice {
  label: string;
  options: string[];
  /** The option that is chosen at first; 0 if left out. */
  first?: number;
}

interface Drawing {
  height: number;
  option: object;
  /** What is at a point, for a chart that paints its own shapes. */
  probe?: (x: number, y: number) => Finding | undefined;
}

interface Finding {
  lines: string[];
  target?: { branch: number; code: number };
  /** The corners of a ring to draw around it. */
  outline?: number[][];
}

/** A canvas path, as ECharts lends it to a shape. */
type Pen = Pick<CanvasRenderingContext2D, "moveTo" | "lineTo" | "closePath" | "arc" | "rect">;

/** All that is painted in one style. */
interface Layer {
  trace(pen: Pen): void;
  style: { fill?: string; stroke?: string; lineWidth?: number; opacity?: number };
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** A legend or a colour bar, under a chart. */
interface Key {
  height: number;
  elements(top: number): object[];
}

/** Colours for numbered things, with the key to them. */
interface Colouring {
  colour(index: number): string;
  key: Key;
}
