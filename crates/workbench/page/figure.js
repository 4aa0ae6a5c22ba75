// One chart, with its words and size to edit and its files to download.

import { button, download, fill, h, hint, labelled, row, selectFrom } from "./dom.js";
import { whenHandsOff } from "./hands.js";
import { tellFailure } from "./notices.js";
import { tick } from "./question-controls.js";
import { call } from "./server.js";
import { picture } from "./svg.js";
import { typed } from "./typing.js";
import { reason } from "./words.js";

/** @import { Draft } from "./draft.js" */

/** @type {{ setting: FigureSetting, label: string }[]} */
const BOXES = [
  { setting: "title", label: "Title" },
  { setting: "caption", label: "Caption" },
  { setting: "labelAcross", label: "Label across" },
  { setting: "labelUp", label: "Label up" },
  { setting: "width", label: "Width in mm: 89 is one column, 183 two" },
  { setting: "height", label: "Height in mm" },
];

/** @type {{ format: FileFormat, label: string }[]} */
const FILES = [
  { format: "pdf", label: "PDF" },
  { format: "svg", label: "SVG" },
  { format: "png", label: "PNG" },
  { format: "csv", label: "Data" },
];

/** @param {Draft} draft @param {Answer} answer @param {number} chart */
export function figure(draft, answer, chart) {
  const which = { draft: draft.name, answer: answer.id, chart };
  /** It is known once the chart has been drawn. @type {FigureName | null} */
  let name = null;
  /** The checksum of the study that it was last asked for. */
  let askedFor = NaN;

  let hasBeenDrawn = false;

  /** @param {FigureSetting} setting @param {string} text @param {string} [gesture] */
  const send = async (setting, text, gesture) =>
    name !== null && draft.edit([{ study: { figure: { figure: name, setting, text } } }], gesture);
  const boxes = BOXES.map(({ setting, label }) => {
    const box = h("input");
    return {
      setting,
      label,
      box,
      write: typed(box, (text, gesture) => send(setting, text, gesture), { changes: "pack" }),
    };
  });
  const inks = selectFrom({ "": "Colour", grey: "Grey", cmyk: "Colour for a press (CMYK)" });
  inks.addEventListener("change", () => send("theme", inks.value));
  const controls = [...boxes.map(({ label, box }) => labelled(label, box)), labelled("Inks", inks)];
  const lines = h("div", { class: "row", role: "group", "aria-label": "What is drawn" });
  /** @type {Map<string, HTMLInputElement>} */
  const ticks = new Map();
  /** @param {Series[]} series */
  function showSeries(series) {
    const shown = series.filter(({ isShown }) => isShown);
    for (const { name: line, isShown } of series) {
      const box = ticks.get(line) ?? addTick(line);
      box.checked = isShown;
      // A chart keeps at least one.
      box.disabled = isShown && shown.length === 1;
    }
  }
  /** @param {string} line */
  function addTick(line) {
    const { box, element } = tick(line);
    box.addEventListener("change", () => {
      if (name !== null) draft.edit([{ study: { series: { figure: name, name: line, isShown: box.checked } } }]);
    });
    ticks.set(line, box);
    lines.append(element);
    return box;
  }
  const edit = h(
    "details",
    { class: "edit", hidden: true },
    h("summary", {}, "Edit words and size"),
    h("div", { class: "form" }, controls),
    lines,
    answer.question?.command && hint("A chart that you edit goes into the pack, with its question."),
  );

  /** @param {FileFormat} format */
  const save = async (format) => {
    await draft.settled();
    const file = await call("download", { ...which, format });
    const bytes = Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0));
    download(file.name, bytes);
  };
  const files = FILES.map(({ format, label }) =>
    button(label, () => save(format).catch(tellFailure), { class: "quiet" }),
  );
  const drawing = h("div", { class: answer.isPartial ? "drawing partial" : "drawing" });
  const caption = h("figcaption");
  const trouble = h("p", { class: "mistake" });
  const downloads = row(h("span", { class: "hint" }, "Download"), files);
  const whole = h("figure", { class: "card" }, drawing, caption, trouble, downloads, edit);

  /** @param {Figure} found */
  function show(found) {
    name = found.name;
    hasBeenDrawn = true;
    edit.hidden = name === null;
    fill(drawing, picture(found.drawing.svg));
    caption.textContent = found.caption;
    trouble.textContent = [found.mistake ?? [], found.drawing.warnings].flat().join(" ");
    if (draft.busy) return;
    for (const { setting, box, write } of boxes) {
      write(found.settings[setting] ?? "");
      box.placeholder = found.usual[setting] ?? "";
    }
    showSeries(found.series);
    Object.assign(inks, { value: found.settings.theme ?? "" });
  }
  async function draw() {
    const { figures } = draft.status;
    const hasBeenReplaced = hasBeenDrawn && !whole.isConnected;
    if (figures === askedFor || hasBeenReplaced) return;
    askedFor = figures;
    try {
      const found = await call("figure", which);
      whenHandsOff(() => figures === askedFor && show(found));
    } catch (failure) {
      trouble.textContent = reason(failure);
    }
  }
  draft.on("status", draw);
  draw();
  return whole;
}
