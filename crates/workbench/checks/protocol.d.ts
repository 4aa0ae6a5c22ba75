// Made from src/protocol. To make it again: UPDATE_PROTOCOL=1 cargo test --release --lib protocol

type Action = { label: string, effect: Effect, };

/**
 * Something new, about which the author must first be asked.
 */
type Addition = { "rule": { table: string, } } | "modifier" | { "change": { table: string, } } | { "row": { table: string, } } | { "number": { table: string, prompt: string, } };

type Aim = "about" | "atLeast" | "atMost";

type Answer = {
/**
 * Its charts are asked for by this, and by their places from 0 up to `charts`.
 */
id: number, charts: number, command: string,
/**
 * The standard pack asks this already.
 */
isStandard: boolean, warnings: Array<string>, sentences: Array<string>, more: Array<string>, notes: Array<string>, tables: Array<ResultTable>, files: Array<TextFile>, offers: Array<Offer>, replay: Replay | null, };

/**
 * A block holds no value, so that the page need not rebuild a form when one changes.
 */
type Block = { "block": "paragraph", text: string, } | { "block": "hint", text: string, } | { "block": "field", key: string, label: string | null, } | { "block": "card", title: string, subtitle: string, delete: Action | null, blocks: Array<Block>, } | { "block": "group", title: string, open: boolean, blocks: Array<Block>, } | { "block": "table", title: string, columns: Array<string>, rows: Array<Array<TableCell>>, } | { "block": "row", table: string, label: string, edge: string | null, blocks: Array<Block>, menu: Menu, delete: Action, } | { "block": "button", action: Action, } | { "block": "tools", actions: Array<Action>, } | { "block": "menu", menu: Menu, } | { "block": "policies", side: string, noun: string, playing: string, };

type Board = { drawing: Drawing, hint: string, grid: Grid | null, pieces: Array<Piece>,
/**
 * The words of the button that adds a spare.
 */
addLabel: string, spares: Array<Spare>,
/**
 * The forms that go under the board.
 */
cards: Array<Block>, };

type Brush = { letter: string, label: string, };

type BuiltIn = { name: string, title: string, about: string, };

/**
 * A `draft` is the name of a scenario's file. A `ticket` names a job, so that it can be stopped.
 */
type Call = { "call": "contents" } | { "call": "begin", from: string, title: string, } | { "call": "resume", from: string, } | { "call": "addLog", name: string, base64: string, } | { "call": "sheets", log: string, } | { "call": "topics" } | { "call": "stop", ticket: string, } | { "call": "status", draft: string, } | { "call": "view", draft: string, } | { "call": "change", draft: string, revision: number, change: Change, } | { "call": "dialog", draft: string, addition: Addition, } | { "call": "policies", draft: string, side: string, } | { "call": "board", draft: string, } | { "call": "live", draft: string, ticket: string, rules: number, } | { "call": "ask", draft: string, ticket: string, question: Question, games: number | null, } | { "call": "figure", draft: string, answer: number, chart: number, } | { "call": "download", draft: string, answer: number, chart: number, format: FileFormat, } | { "call": "pack", draft: string, ticket: string, games: number | null, };

type Change = { "edit": { edits: Array<Edit>, gesture: string | null, } } | "undo" | "redo" | { "save": { over: number | null, } } | "takeTheirs";

type Chapter = { heading: string, lines: Array<string>,
/**
 * The hex in which it ends, if it has no picture of its own.
 */
hex: string | null, };

type Choice = { value: string, label: string,
/**
 * The heading that it is listed under.
 */
group?: string, };

type Contents = { folder: string,
/**
 * The draft that `playtest open` was asked for.
 */
first: string | null, logs: Array<string>, games: Array<BuiltIn>, examples: Array<BuiltIn>, own: Array<OwnFile>, credits: Array<string>, };

type Control = { "kind": "number" } & NumberControl | { "kind": "switch" } | { "kind": "list", choices: Array<Choice>, } | { "kind": "prose" } | { "kind": "formula", facts: number | null, };

type Dialog = { title: string, inputs: Array<Input>, };

type Download = { name: string, base64: string, };

type Drawing = { svg: string,
/**
 * For a board: the SVG transform from its own units to the picture's.
 */
transform: string | null, warnings: Array<string>, };

type Edit = { "set": { key: string, value: Value, } } | { "type": { key: string, text: string, } } | { "remove": { key: string, } } | { "reset": { key: string, printed: Value, } } | { "relabel": { table: string, from: string, to: string, } } | { "text": string } | { "add": { addition: Addition, answers: { [key in Slot]?: string }, } } | { "startFrom": { side: string, policy: string, } } | { "paint": { brush: string, hexes: Array<string>, } } | { "route": { hexes: Array<string>, } } | { "figure": { figure: FigureName, setting: FigureSetting, text: string, } };

type Effect = { "edits": Array<Edit> } | { "dialog": Addition };

type Fact = { name: string, about: string, };

type Figure = { name: FigureName, drawing: Drawing, caption: string,
/**
 * What the study says of this figure, and what it has if that says nothing.
 */
settings: { [key in FigureSetting]?: string }, usual: { [key in FigureSetting]?: string },
/**
 * Why a setting cannot be used.
 */
mistake: string | null, };

/**
 * A chart's place in a study.
 */
type FigureName = { question: string, chart: string,
/**
 * What the study must ask in order to have the chart, unless the standard pack has it.
 */
command: string | null, };

type FigureSetting = "title" | "caption" | "labelAcross" | "labelUp" | "width" | "height" | "theme";

type FileFormat = "pdf" | "svg" | "png" | "csv";

type Filter = { column: string, test: Test, value: string, };

type Forms = { rules: Array<Block>, house: Array<Block>, players: Array<Block>, };

type Goal = { "raise": string } | { "lower": string } | { "side": string } | "bothSides";

type Grid = { brushes: Array<Brush>, hexes: Array<Hex>,
/**
 * The hexes of the route in force.
 */
route: Array<string>, routeHint: string, };

type Headline = { label: string, value: string, interval: string, printed: string | null, change: string | null, changeInterval: string | null, };

type Headlines = { figures: Array<Headline>, games: string, command: string,
/**
 * No closer ones will follow.
 */
isLast: boolean, };

type Hex = { name: string, about: string, row: number, column: number, outline: Array<Point>,
/**
 * The hexes that a route may go on to, and whether it may begin or must end here.
 */
next: Array<string>, begins: boolean, ends: boolean, };

type Input = { slot: Slot, label: string, kind: InputKind, };

type InputKind = "name" | "totals" | { "list": Array<Choice> };

type LevelShare = { name: string, percent: string, };

/**
 * The last line is `done` or `refused`.
 */
type Line = { "done": Reply } | { "refused": Array<Mistake> } | { "changed": { status: Status, news: string | null, } } | { "playing": number } | { "stage": string } | { "progress": { doing: string, played: number, of: number, } } | { "headlines": Headlines } | { "curves": Array<string> };

type Measure = { key: string, value: number, };

/**
 * A list of actions, and the words of the button that does the chosen one.
 */
type Menu = { label: string, actions: Array<Action>, };

type Metric = { name: string, label: string, isShare: boolean, };

type Mistake = { message: string, remedy: string | null, file: string | null, line: number | null, key: string | null, };

type NumberControl = { isPercent: boolean, isChance: boolean,
/**
 * A small number that is typed with no per cent sign could be a factor.
 */
mayBeFactor: boolean,
/**
 * It has one or the other: the values that it steps through, or a range.
 */
stops: Array<Value> | null, range: NumberRange | null, };

/**
 * A slider runs from `first` to `last`. What is legal runs from `least` to `most`.
 */
type NumberRange = { first: number, last: number, least: number, most: number, step: number, };

/**
 * Something that was found, and the edits that apply it.
 */
type Offer = { words: string, edits: Array<Edit>, };

type OwnFile = { name: string, title: string, saved: boolean, };

type Pack = { findings: Array<string>, warnings: Array<string>, command: string,
/**
 * There is none if it was stopped.
 */
written: WrittenPack | null, };

type Param = { key: string, about: string,
/**
 * What the table round it is called.
 */
heading: string, value: Value,
/**
 * The built-in value, if there is one, and the same as a table prints it.
 */
printed: Value | null, was: string | null, source: Source,
/**
 * It is a number that nothing uses.
 */
idle: boolean,
/**
 * The draft's own file gives it.
 */
own: boolean, removable: boolean,
/**
 * Its exact odds, or its range and mean.
 */
odds: string | null, control: Control, };

type Piece = { name: string,
/**
 * The table of its own numbers, if it has one, and their keys.
 */
table: string | null, keys: Array<string>, removal: Action | null, outline: Array<Point>, across: Slide, down: Slide, };

type Point = { x: number, y: number, };

type Policy = { name: string, title: string, about: string, };

type Question = { "ask": "run" } | { "ask": "figures" } | { "ask": "compare", rival: string, metric: string, } | { "ask": "sweep", vary: Array<Variation>, metric: string, } | { "ask": "sensitivity", metric: string, assumed: boolean, } | { "ask": "tune", metric: string, aim: Aim, target: string, tolerance: string, vary: Array<Variation>, dice: string, againstBest: boolean, fewest: boolean, effort: number | null, } | { "ask": "optimise", goal: Goal, effort: number | null, } | { "ask": "breakdown", by: Array<string>, only: Filter, metric: string, } | { "ask": "check", log: string, sheet: string, vary: Array<Variation>, } | { "ask": "blankSheet" } | { "ask": "audit" } | { "ask": "levels", metric: string, levels: Array<LevelShare>, } | { "ask": "replay", game: WhichGame, };

/**
 * `chances` is the place of the chart of winning chances, which follows any pictures of the chapters.
 */
type Replay = { number: number, story: Array<string>, chances: number | null, chapters: Array<Chapter>, };

/**
 * What comes of the call of the same name.
 */
type Reply = { "call": "contents", "reply": Contents } | { "call": "begin", "reply": string } | { "call": "resume", "reply": string } | { "call": "addLog", "reply": string } | { "call": "sheets", "reply": Array<string> } | { "call": "topics", "reply": Array<TopicTitle> } | { "call": "stop", "reply": null } | { "call": "status", "reply": Status } | { "call": "view", "reply": View } | { "call": "change", "reply": View } | { "call": "dialog", "reply": Dialog } | { "call": "policies", "reply": Array<Policy> } | { "call": "board", "reply": Board } | { "call": "live", "reply": null } | { "call": "ask", "reply": Answer } | { "call": "figure", "reply": Figure } | { "call": "download", "reply": Download } | { "call": "pack", "reply": Pack };

type ResultCell = { text: string, interval: string, changed: boolean,
/**
 * It is set to the left, as words are.
 */
isWords: boolean, };

type ResultTable = { title: string, headings: Array<string>, rows: Array<Array<ResultCell>>, notes: Array<string>, };

type Rules = {
/**
 * The built-in scenario that they rest on.
 */
base: string, params: Array<Param>, factLists: Array<Array<Fact>>, metrics: Array<Metric>,
/**
 * The further columns of a game's row.
 */
details: Array<Choice>,
/**
 * The name of the metric that says how a game went.
 */
outcome: string,
/**
 * The name of the metric that is cut into levels of victory, and the names of those.
 */
score: string, levels: Array<string>, sides: Array<Choice>,
/**
 * What one playing is called, and several.
 */
game: string, games: string, };

/**
 * What changes as a piece moves one way, and the least and the most that may be added to it.
 */
type Slide = { measures: Array<Measure>, least: number, most: number, };

/**
 * What a box or a list in a dialog is for.
 */
type Slot = "name" | "variant" | "rule" | "verb";

/**
 * Who chose a value.
 */
type Source = "article" | "baseGame" | "assumed" | "ruling" | "player" | "edited" | "author";

/**
 * A piece that can be added, and the table that it would have.
 */
type Spare = { name: string, table: string, edits: Array<Edit>, };

/**
 * What a tab needs in order to know whether it is up to date.
 */
type Status = { name: string,
/**
 * It goes up at every change.
 */
revision: number, saved: boolean,
/**
 * A checksum of the files, if one has changed on the disk as well as here.
 */
clash: number | null,
/**
 * A result is current as long as this checksum stays the same.
 */
rules: number,
/**
 * A chart's words and size are current as long as this one does.
 */
figures: number,
/**
 * The latest change was another program's.
 */
fromOutside: boolean, canUndo: boolean, canRedo: boolean, };

type TableCell = { "text": string } | { "key": string };

type Test = "is" | "isUnder" | "isAtLeast" | "isNot";

type TextFile = { name: string, text: string, };

/**
 * The questions that have a form on the Questions tab.
 */
type Topic = "run" | "compare" | "sweep" | "sensitivity" | "tune" | "optimise" | "breakdown" | "check" | "audit" | "levels";

type TopicTitle = { topic: Topic, title: string, };

type Value = boolean | number | string | Value[];

/**
 * A parameter to move, and how far.
 */
type Variation = { key: string, from: string, to: string, step: string, };

type View = { status: Status, title: string, text: string, mistake: Mistake | null, warnings: Array<string>,
/**
 * With a mistake, they are those of the last sound version, and hold the values of this one.
 */
rules: Rules | null,
/**
 * There are none if a mistake hides the file's keys.
 */
forms: Forms | null, };

type WhichGame = "median" | "best" | "worst" | { "number": number };

type WrittenPack = { folder: string, files: number,
/**
 * The address of its page, from the workbench's own.
 */
link: string, };
