// The page's own types. What passes between it and the server is in protocol.d.ts.

type Child = Node | string | false | null | undefined | Child[];

/** A tab, or a part of one, that can bring itself up to date. */
interface Panel { element: HTMLElement; update(): void }

/** An element that is kept, and shown each new state of what it stands for. */
interface Shown<Item, Kind extends Element = Element> { element: Kind; show(item: Item): unknown }

/** What edits one parameter. `box` is the control that holds its value. */
interface Editor { element: HTMLElement; box: HTMLElement; show(): unknown }

/** A board that can be drawn again under the shapes in its `layer`. */
interface Stage { element: SVGGraphicsElement; layer: SVGGraphicsElement; show(drawing: Drawing): void }

/** A question's controls, and the question that they now ask. */
interface QuestionForm { controls: Child; question(): Question }

type CallName = Call["call"];
/** What the call of that name takes, and what it gives. */
type Arguments<Name extends CallName> = Omit<Extract<Call, { call: Name }>, "call">;
type ReplyTo<Name extends Reply["call"]> = Extract<Reply, { call: Name }>["reply"];

interface CallOptions {
  /** It is given each line before the last. */
  hear?(line: Line): void;
  signal?: AbortSignal;
  keepalive?: boolean;
}
