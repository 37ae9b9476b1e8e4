/** The part of the Ace editor's interface that the page uses. */
declare namespace Ace {
  interface Point {
    row: number;
    column: number;
  }
  interface Range {
    start: Point;
    end: Point;
  }
  interface Completion {
    caption: string;
    value: string;
    meta: string;
    docText?: string | undefined;
  }
  interface Completer {
    identifierRegexps: RegExp[];
    triggerCharacters: string[];
    getCompletions(
      editor: Editor,
      session: Session,
      at: Point,
      prefix: string,
      done: (error: null, found: Completion[]) => void,
    ): void;
  }
  interface Session {
    doc: { indexToPosition(index: number): Point; positionToIndex(point: Point): number };
    replace(range: Range, text: string): void;
    addMarker(range: Range, className: string, type: "text"): number;
    removeMarker(id: number): void;
    setAnnotations(notes: (Point & { text: string; type: "error" })[]): void;
  }
  interface Editor {
    session: Session;
    commands: { removeCommands(names: string[]): void };
    completers: Completer[];
    getValue(): string;
    on(event: "change", listener: () => void): void;
    moveCursorToPosition(point: Point): void;
    clearSelection(): void;
    scrollToLine(row: number, centre: boolean, animate: boolean): void;
    focus(): void;
    destroy(): void;
  }
}

declare var ace: {
  edit(element: HTMLElement, options: object): Ace.Editor;
  Range: { fromPoints(start: Ace.Point, end: Ace.Point): Ace.Range };
};
