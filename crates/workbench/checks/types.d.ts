// What the server sends, as the page's scripts use it.

type Value = boolean | number | string | Value[];
type Child = Node | string | false | null | undefined | Child[];
/** A value and its words, or the name of a group and its choices. */
type Choice = [string, string | Choice[]];
type Point = [number, number];

interface Panel { element: HTMLElement; update(): void }

type Edit =
  | { set: [string, Value] } | { type: [string, string] } | { remove: string } | { reset: [string, Value] }
  | { relabel: [string, string, string] } | { text: string } | { figure: [string, Value | null] };

interface Shelf {
  folder: string;
  first: string | null;
  logs: string[];
  builtIn: { name: string; title: string; about: string; base: string }[];
  own: { name: string; title: string; saved: boolean }[];
}

interface Standing {
  name: string; revision: number; saved: boolean; clash: number | null; outside: boolean; undo: boolean; redo: boolean;
  /** Checksums of the scenario and of its study. */
  rules: number; figures: number;
}

interface Mistake { message: string; remedy: string | null; file: string | null; line: number | null; key?: string | null }

interface Param {
  key: string; value: Value; printed: Value | null; was: string | null; about: string; source: string; idle: boolean;
  kind: "number" | "switch" | "choice" | "text";
  /** Its exact odds, or its range and mean. */
  figures: string | null;
  /** Whether a small number, typed with no per cent sign, could be a factor. */
  factor?: boolean;
  percent?: boolean; chance?: boolean; stops?: Value[];
  range?: { first: number; last: number; least: number; most: number; step: number };
}

interface PrintedTable { title: string; columns: string[]; rows: [text: string, key: string][][]; notes: string[] }
interface Side { key: string; playing: string; about: string }

interface View {
  standing: Standing; text: string; title: string; mistake: Mistake | null; warnings: string[]; own: string[];
  outline: {
    values: Record<string, Value>;
    headings: Record<string, string>;
    offers: {
      lists: [string, string][][]; facts: Record<string, number>;
      moments: string[]; effects: [string, string, Value][]; nouns: [string, string];
    };
  } | null;
  rules: {
    base: string; params: Param[]; tables: PrintedTable[]; sides: Side[]; noun: [string, string];
    metrics: { name: string; label: string; unit: string }[]; details: { name: string; label: string }[]; story: number; banded: number;
  } | null;
}

interface Headline { label: string; value: string; interval: string; printed: string | null; change: string | null; changeInterval: string | null }

/** A line that comes before the last of an answer. */
interface Line {
  standing?: Standing; news?: string | null;
  headlines?: { figures: Headline[]; games: string; command: string; last: boolean };
  curves?: string[];
  playing?: number; stage?: string; progress?: { doing: string; played: number; of: number };
}

interface Drawn { svg: string; ground: [number, number, number] | null; warnings: string[] }

interface Hex { name: string; row: number; column: number; terrain: string; outline: Point[]; next: string[]; begins: boolean; ends: boolean }
interface Grid { key: string; brushes: [string, string][]; hexes: Hex[]; route_key: string; route: string[] }
interface Slide { keys: [string, number][]; room: Point }
interface Piece { name: string; table: string | null; outline: Point[]; across: Slide; down: Slide }
interface Spare { name: string; table: string; values: [string, Value][] }
interface Force { side: string; kinds: [string, string][] }
interface Board { screen: Drawn; tabletop: { grid: Grid | null; pieces: Piece[]; spares: Spare[]; forces: Force[] } }

interface ResultCell { text: string; interval: string; changed: boolean; words: boolean }
interface ResultTable { title: string; headings: string[]; rows: ResultCell[][]; notes: string[] }

interface Answer {
  id: number; command: string; part: string; standard: boolean; partial: boolean; charts: number;
  warnings: string[]; sentences: string[]; more: string[]; notes: string[]; files: [string, string][]; tables: ResultTable[];
  offers: { words: string; edits: Edit[] }[];
  replay: { number: number; story: string[]; chapters: { heading: string; lines: string[]; hex: string | null }[] } | null;
}

interface Figure {
  screen: Drawn; caption: string; key: string; mistake: string | null;
  choices: Record<string, string | null>; usual: Record<string, string>;
}

interface Pack {
  sentences: string[]; notes: string[]; warnings: string[]; command: string;
  written: { folder: string; files: number; notices: string[] } | null;
}
