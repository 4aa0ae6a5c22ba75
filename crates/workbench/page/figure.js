// One chart, with its words and size to edit and its files to download.

import { button, download, fill, h, labelled, picture, select, tell, typed } from "./dom.js";
import { reason } from "./server.js";

/** The key of each choice in a study, and its label. */
const WORDS = [
  ["title", "Title"],
  ["caption", "Caption"],
  ["x.label", "Label across"],
  ["y.label", "Label up"],
  ["width", "Width in mm: 89 is one column, 183 two"],
  ["height", "Height in mm"],
];

/** @param {import("./draft.js").Draft} draft @param {Answer} answer @param {number} chart */
export function figure(draft, answer, chart) {
  const [drawing, caption, trouble] = [h("div", { class: "drawing" }), h("figcaption"), h("p", { class: "mistake" })];
  let [key, drawnFor] = ["", NaN];
  /** @type {[string, HTMLInputElement | HTMLSelectElement, string][]} */
  const controls = WORDS.map(([choice, label]) => [choice, h("input"), label]);
  controls.push([
    "theme",
    select([
      ["", "Colour"],
      ["grey", "Grey"],
      ["cmyk", "Colour for a press (CMYK)"],
    ]),
    "Inks",
  ]);
  for (const [choice, control] of controls) {
    const send = () => {
      const text = control.value.trim();
      const value = ["width", "height"].includes(choice) && Number(text) ? Number(text) : text || null;
      // The pack must ask the question if it is to have the figure.
      const asked = answer.standard
        ? []
        : [/** @type {Edit} */ ({ figure: [`questions.${answer.part}.ask`, answer.command] })];
      draft.edit([...asked, { figure: [`${key}.${choice}`, value] }]);
    };
    if (control instanceof HTMLInputElement) typed(control, send);
    else control.addEventListener("change", send);
  }
  /** @param {string} ending */
  const save = async (ending) => {
    await draft.settled();
    const file = /** @type {{ name: string, bytes: string }} */ (
      await draft.call({ figure: { answer: answer.id, chart, ending } })
    );
    download(
      `${file.name}.${ending}`,
      Uint8Array.from(atob(file.bytes), (letter) => letter.charCodeAt(0)),
    );
  };
  const files = ["pdf", "svg", "png", "csv"].map((ending) =>
    button(
      ending === "csv" ? "Data" : ending.toUpperCase(),
      () => save(ending).catch((failure) => tell(reason(failure))),
      { class: "quiet" },
    ),
  );
  const edit = h(
    "details",
    { class: "edit" },
    h("summary", {}, "Edit words and size"),
    h(
      "div",
      { class: "form" },
      controls.map(([, control, label]) => labelled(label, control)),
    ),
    !answer.standard && h("p", { class: "hint" }, "A chart that you edit goes into the pack, with its question."),
  );
  const whole = h(
    "figure",
    { class: "card" },
    drawing,
    caption,
    trouble,
    h("div", { class: "row" }, h("span", { class: "hint" }, "Download"), files),
    edit,
  );

  async function draw() {
    const figures = draft.standing.figures;
    if (figures === drawnFor || (!whole.isConnected && key)) return;
    drawnFor = figures;
    try {
      const found = /** @type {Figure} */ (await draft.call({ figure: { answer: answer.id, chart } }));
      if (figures !== drawnFor) return;
      fill(drawing, picture(found.screen.svg));
      [key, caption.textContent, trouble.textContent] = [
        found.key,
        found.caption,
        [found.mistake ?? [], found.screen.warnings].flat().join(" "),
      ];
      for (const [choice, control] of controls.filter(
        ([, control]) => control !== document.activeElement || control.tagName === "SELECT",
      )) {
        control.value = found.choices[choice] ?? "";
        control.setAttribute("placeholder", found.usual[choice] ?? "");
      }
    } catch (failure) {
      trouble.textContent = reason(failure);
    }
  }
  draft.on("standing", draw);
  draw();
  return whole;
}
