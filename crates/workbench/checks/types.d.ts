// The page's own types. What passes between it and the server is in protocol.d.ts.

type Child = Node | string | false | null | undefined | Child[];

/** A tab, or a part of one, that can bring itself up to date. */
interface Panel { element: HTMLElement; update(): void }

/** What edits one parameter, and can be shown its value. */
interface Editor { element: HTMLElement; show(value: Value): void }

/** A question's controls, and the question that they now ask. */
interface QuestionForm { controls: Child; question(): Question }

type CallName = Call["call"];
/** What the call of that name takes, and what it gives. */
type Arguments<Name extends CallName> = Omit<Extract<Call, { call: Name }>, "call">;
type ReplyTo<Name extends CallName> = Extract<Reply, { call: Name }>["reply"];

interface CallOptions {
  /** It is given each line before the last. */
  hear?(line: Line): void;
  signal?: AbortSignal;
  keepalive?: boolean;
}
