// Made from src/protocol. To make it again: UPDATE_PROTOCOL=1 cargo test --release --lib protocol

type Action = { label: string,
/**
 * What a menu says under the label.
 */
about: string, effect: Effect, };

/**
 * Something new, about which the author must first be asked.
 */
type Addition = { "rule": { table: string, } } | "modifier" | { "change": { table: string, } } | { "row": { table: string, } } | { "card": { table: string, } } | "level" | "wording" | { "number": { table: string, prompt: string, } };

type Aim = "about" | "atLeast" | "atMost";

type Answer = {
/**
 * Its charts are asked for by this, and by their places from 0 up to `charts`.
 */
id: number, charts: number,
/**
 * There is none if no command would give the same.
 */
command: string | null,
/**
 * There is none if a pack cannot ask it.
 */
question: PackQuestion | null,
/**
 * It was stopped, and covers only the games that were finished.
 */
isPartial: boolean, warnings: Array<string>, sentences: Array<string>, more: Array<string>, notes: Array<string>, tables: Array<ResultTable>, files: Array<TextFile>, offers: Array<Offer>, replay: Replay | null, };

/**
 * The page keeps a block's controls for as long as its key, `id` or place stays the same.
 */
type Block = { "block": "paragraph", text: string, } | { "block": "hint", text: string, } | { "block": "printed", text: string, } | { "block": "field", key: string, label: string | null, } | { "block": "words", key: string, label: string, text: string, usual: string, } | { "block": "card", id: string, title: string, subtitle: string, delete: Action | null, blocks: Array<Block>, } | { "block": "group", id: string, title: string, open: boolean, blocks: Array<Block>, } | { "block": "table", title: string, columns: Array<string>, rows: Array<Array<TableCell>>, } | { "block": "row", table: string, label: string, about: string, edge: string | null, blocks: Array<Block>, } | { "block": "choice", label: string, now: string, change: Action, } | { "block": "buttons", actions: Array<Action>, };

type Board = { drawing: Drawing, hint: string, grid: Grid | null, pieces: Array<Piece>,
/**
 * The draft has a mistake, so this is the board as it last stood.
 */
isStale: boolean,
/**
 * What can be added to it.
 */
tools: Array<Action>,
/**
 * The forms that go under the board.
 */
cards: Array<Block>, };

type Brush = { letter: string, label: string, };

type BuiltIn = { name: string, title: string, about: string, };

/**
 * A `draft` is the name of a scenario's file. A `ticket` names a job, so that it can be stopped.
 */
type Call = { "call": "contents" } | { "call": "begin", from: string, title: string, } | { "call": "resume", from: string, } | { "call": "discard", draft: string, } | { "call": "addLog", name: string, base64: string, } | { "call": "sheets", log: string, } | { "call": "topics" } | { "call": "stop", ticket: string, } | { "call": "status", draft: string, } | { "call": "view", draft: string, } | { "call": "change", draft: string, revision: number, change: Change, } | { "call": "dialog", draft: string, addition: Addition, } | { "call": "policies", draft: string, side: string, } | { "call": "board", draft: string, } | { "call": "objections", draft: string, tries: Array<Array<Edit>>, } | { "call": "dependents", draft: string, keys: Array<string>, } | { "call": "rivals", draft: string, } | { "call": "packEntries", draft: string, } | { "call": "live", draft: string, ticket: string, rules: number, rival: string | null, } | { "call": "start", draft: string, ticket: string, mailbox: string, number: number, work: Work, } | { "call": "collect", mailbox: string, } | { "call": "figure", draft: string, answer: number, chart: number, } | { "call": "download", draft: string, answer: number, chart: number, format: FileFormat, };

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
first: string | null, logs: Array<string>, games: Array<BuiltIn>,
/**
 * Those from which a new scenario can be drawn.
 */
blanks: Array<BuiltIn>, examples: Array<BuiltIn>, own: Array<OwnFile>, credits: Array<string>, };

type Control = { "kind": "number" } & NumberControl | { "kind": "switch" } | { "kind": "list", choices: Array<Choice>, } | { "kind": "prose" } | { "kind": "formula", facts: number | null, } | { "kind": "condition", facts: number | null, };

type Dialog = { title: string, inputs: Array<Input>, };

type Download = { name: string, base64: string, };

type Drawing = { svg: string,
/**
 * For a board: the SVG transform from its own units to the picture's.
 */
transform: string | null, warnings: Array<string>, };

type Edit = { "set": { key: string, value: Value, } } | { "type": { key: string, text: string, } } | { "words": { key: string, text: string, } } | { "remove": { key: string, } } | { "delete": { keys: Array<string>, } } | { "reset": { key: string, printed: Value, } } | { "relabel": { table: string, from: string, to: string | null, } } | { "text": string } | { "add": { addition: Addition, answers: { [key in Slot]?: string }, } } | { "startFrom": { side: string, policy: string, } } | { "paint": { brush: string, hexes: Array<string>, } } | { "route": { hexes: Array<string>, } } | { "move": { piece: string, to: { [key in string]: number }, } } | { "study": StudyEdit };

type Effect = { "edits": Array<Edit> } | { "dialog": Addition } | { "menu": Array<Action> } | { "policies": string } | { "removal": Array<string> };

type Fact = { name: string, kind: FactKind,
/**
 * A number as a noun, or a statement that it holds.
 */
words: string,
/**
 * The statement that it does not.
 */
denial: string | null, };

type FactKind = "yesOrNo" | "number" | "date";

type Figure = {
/**
 * There is none if it can have no place in a pack.
 */
name: FigureName | null, drawing: Drawing, caption: string,
/**
 * What the study says of this figure, and what it has if that says nothing.
 */
settings: { [key in FigureSetting]?: string }, usual: { [key in FigureSetting]?: string },
/**
 * Those that can be dropped.
 */
series: Array<Series>,
/**
 * Why a setting cannot be used.
 */
mistake: string | null, };

/**
 * A chart's place in a study.
 */
type FigureName = { question: PackQuestion, chart: string, };

type FigureSetting = "title" | "caption" | "labelAcross" | "labelUp" | "width" | "height" | "theme";

type FileFormat = "pdf" | "svg" | "png" | "csv";

type Filter = { column: string, test: Test, value: string, };

type Forms = { rules: Array<Block>, house: Array<Block>, players: Array<Block>,
/**
 * There is none if nothing differs from the game as printed.
 */
resetAll: Action | null, };

type Goal = { "raise": string } | { "lower": string } | { "side": string } | "bothSides";

type Grid = { brushes: Array<Brush>, hexes: Array<Hex>, regions: Array<Region>,
/**
 * The hexes of the route in force.
 */
route: Array<string>, routeHint: string, };

/**
 * An end or a corner, which moves without the rest of its piece.
 */
type Handle = { name: string, at: Point, across: Slide, down: Slide, };

type Headline = { label: string, value: string, interval: string,
/**
 * The same figure for the version that it is set against.
 */
before: string | null, change: string | null, changeInterval: string | null, };

type Headlines = { figures: Array<Headline>, games: string, command: string | null,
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

/**
 * A line from the job with this number.
 */
type Letter = { number: number, line: Line, };

type LevelShare = { name: string, percent: string, };

/**
 * The last line is `done` or `refused`.
 */
type Line = { "done": Reply } | { "refused": Array<Mistake> } | { "changed": { status: Status, news: string | null, } } | { "playing": Status } | { "stage": string } | { "progress": { doing: string, played: number, of: number, } } | { "headlines": Headlines } | { "otherPlayers": Headline } | { "curves": Array<string> };

type Measure = { key: string, value: number, };

type Metric = { name: string, label: string, isShare: boolean, };

type Mistake = { message: string, remedy: string | null,
/**
 * The two as sentences, less whatever only the file's text or a command line has.
 */
plain: string, file: string | null, line: number | null, key: string | null, };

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

type OwnFile = { name: string, title: string, saved: boolean,
/**
 * Why it cannot be opened, or played.
 */
trouble: string | null, };

type Pack = { findings: Array<string>, warnings: Array<string>, command: string,
/**
 * There is none if it was stopped.
 */
written: WrittenPack | null, };

/**
 * One of the pack's questions.
 */
type PackEntry = { name: string, title: string,
/**
 * What it moves or groups by, if the author added it.
 */
about: string, isCut: boolean,
/**
 * Why it can no longer be asked.
 */
fault: string | null, };

type PackQuestion = { name: string,
/**
 * What the study must ask, unless the standard pack does.
 */
command: string | null,
/**
 * For a question whose answer is an edit: the scenario as it was asked about.
 */
rules: string | null, };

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
own: boolean,
/**
 * The keys that go if it is removed. There are none if it cannot be.
 */
removal: Array<string>,
/**
 * Its exact odds, or its range and mean.
 */
odds: string | null,
/**
 * A condition or a formula, as the printed rules put it.
 */
words: string | null, control: Control, };

type Piece = { id: string, name: string,
/**
 * It is empty for a piece that is off the table.
 */
outline: Array<Point>,
/**
 * For a mark that the drawing does not show: the way to it.
 */
trail: Array<Point>, across: Slide, down: Slide, handles: Array<Handle>, card: Block, };

type Point = { x: number, y: number, };

type Policy = { name: string, title: string, about: string,
/**
 * It can be begun from, but is no player to compare.
 */
isBlank: boolean, };

type Question = { "ask": "run" } | { "ask": "figures" } | { "ask": "compare", rival: string, players: { [key in string]: Array<string> }, metric: string, } | { "ask": "sweep", vary: Array<Variation>, metric: string, } | { "ask": "sensitivity", metric: string, assumed: boolean, } | { "ask": "tune", metric: string, aim: Aim, target: string, tolerance: string, vary: Array<Variation>, dice: string, againstBest: boolean, fewest: boolean, effort: number | null, } | { "ask": "optimise", goal: Goal, effort: number | null, } | { "ask": "breakdown", by: Array<string>, only: Filter, metric: string, } | { "ask": "check", log: string, sheet: string, vary: Array<Variation>, } | { "ask": "blankSheet" } | { "ask": "audit" } | { "ask": "levels", metric: string, levels: Array<LevelShare>, } | { "ask": "replay", game: WhichGame, };

/**
 * Hexes that have a name, and the key that lists them.
 */
type Region = { key: string, title: string, hexes: Array<string>, };

/**
 * The answer's first charts are its chapters' `pictures`, if they have any. The rest are of the whole game.
 */
type Replay = { number: number, story: Array<string>, pictures: number, chapters: Array<Chapter>, };

/**
 * What comes of the call, or the work, of the same name.
 */
type Reply = { "call": "contents", "reply": Contents } | { "call": "begin", "reply": string } | { "call": "resume", "reply": string } | { "call": "discard", "reply": null } | { "call": "addLog", "reply": string } | { "call": "sheets", "reply": Array<string> } | { "call": "topics", "reply": Array<TopicTitle> } | { "call": "stop", "reply": null } | { "call": "status", "reply": Status } | { "call": "view", "reply": View } | { "call": "change", "reply": View } | { "call": "dialog", "reply": Dialog } | { "call": "policies", "reply": Array<Policy> } | { "call": "board", "reply": Board } | { "call": "objections", "reply": Array<string | null> } | { "call": "dependents", "reply": Array<string> } | { "call": "rivals", "reply": Rivals } | { "call": "packEntries", "reply": Array<PackEntry> } | { "call": "live", "reply": null } | { "call": "start", "reply": null } | { "call": "collect", "reply": Array<Letter> } | { "call": "ask", "reply": Answer } | { "call": "figure", "reply": Figure } | { "call": "download", "reply": Download } | { "call": "pack", "reply": Pack };

type ResultCell = { text: string, interval: string, changed: boolean,
/**
 * It is set to the left, as words are.
 */
isWords: boolean, };

type ResultTable = { title: string, headings: Array<string>, rows: Array<Array<ResultCell>>, notes: Array<string>, };

type Rivals = { all: Array<Choice>,
/**
 * It is blank if the draft is usually shown alone.
 */
usual: string, };

type Rules = { params: Array<Param>, factLists: Array<Array<Fact>>, metrics: Array<Metric>,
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
score: string, levels: Array<string>,
/**
 * What gives the game a score, if it has none to cut.
 */
firstScoring: Action | null, sides: Array<Choice>,
/**
 * What one playing is called, and several.
 */
game: string, games: string, };

type Series = { name: string, isShown: boolean, };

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

/**
 * A change to the pack, which leaves the rules as they are.
 */
type StudyEdit = { "figure": { figure: FigureName, setting: FigureSetting, text: string, } } | { "series": { figure: FigureName, name: string, isShown: boolean, } } | { "add": PackQuestion } | { "arrange": Array<string> } | { "cut": string } | { "putBack": string };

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

type View = { status: Status, title: string, text: string, mistake: Mistake | null,
/**
 * Those that would be found once that one was mended.
 */
moreMistakes: Array<Mistake>,
/**
 * A way out of a mistake that hides the forms.
 */
mend: Action | null, warnings: Array<string>,
/**
 * With a mistake, they are those of the last sound version, and hold the values of this one.
 */
rules: Rules | null,
/**
 * There are none if a mistake hides the file's keys.
 */
forms: Forms | null, };

type WhichGame = "median" | "best" | "worst" | { "number": number };

type Work = { "call": "ask", question: Question, games: number | null, } | { "call": "pack", games: number | null, };

type WrittenPack = { folder: string, files: number,
/**
 * The address of its page, from the workbench's own.
 */
link: string, };
