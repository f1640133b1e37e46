// One setting, with its limits and its way back to the default. A choice is saved at once, and text when it is sent.

import { html } from "../dom.js";
import * as words from "../settings-words.js";
import { announce, attempt, box, send, tell } from "./box.js";

const fieldIn = (overview, key) => overview.sections.flatMap(({ fields }) => fields).find((each) => each.key === key);

let count = 0;

export function fieldFor(overview, key) {
  let field = fieldIn(overview, key);
  const id = `field-${count++}`;
  const isAChoice = field.choices.length > 0;
  const control = html(isAChoice ? "select" : "input", { id, autocomplete: "off", "aria-describedby": `${id}-help` });
  const result = html("p", { role: "status" });
  const save = html("button", { class: "primary", hidden: true }, words.SAVE);
  const reset = html("button", { type: "button", class: "link", onclick: () => change(null) });

  function show() {
    if (isAChoice) control.replaceChildren(...field.choices.map(([value, label]) => html("option", { value }, label)));
    control.value = field.value;
    save.hidden = true;
    reset.hidden = field.value === field.default;
    reset.textContent = words.backTo(field.default_label);
  }

  async function change(value) {
    await attempt(result, async () => {
      const after = await send("setting", { key, value });
      save.hidden = true;
      announce(after);
      return words.SAVED;
    });
    if (isAChoice) show(); // a choice that was refused goes back, but text stays to be put right
  }

  function onsubmit(event) {
    event.preventDefault();
    change(control.value);
  }

  if (isAChoice) control.onchange = () => change(control.value);
  else {
    control.oninput = () => {
      save.hidden = false;
      tell(result, words.NOT_SAVED);
    };
  }
  box.addEventListener("overview", ({ detail }) => {
    field = fieldIn(detail, key);
    if (save.hidden) show();
  });
  show();
  const help = [field.help, field.limits && words.sentence(field.limits)].filter(Boolean).join(" ");
  return html(
    "form",
    { class: "field", "data-key": key, onsubmit },
    html("label", { for: id }, field.label),
    html("p", { class: "help", id: `${id}-help` }, help),
    html("div", { class: "row" }, control, save),
    result,
    reset,
  );
}

function sampleButton() {
  const result = html("p", { role: "status" });
  const onclick = () => attempt(result, () => send("sample", { name: "" }).then(() => words.SPEAKING));
  return [html("button", { onclick }, words.HEAR_THE_VOICE), result];
}

export const sectionsFor = (overview) =>
  overview.sections.map(({ id, title, fields }) => {
    const parts = [...fields.map(({ key }) => fieldFor(overview, key)), ...(id === "voice" ? sampleButton() : [])];
    return html("details", { class: "panel" }, html("summary", {}, title), ...parts);
  });
