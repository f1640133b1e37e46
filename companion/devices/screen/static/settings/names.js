// How each name is said.

import { byId, draw, html } from "../dom.js";
import * as words from "../settings-words.js";
import { announce, attempt, box, send } from "./box.js";

function row({ name, spelling }, number) {
  const id = `name-${number}`;
  const input = html("input", { id, value: spelling, placeholder: name, maxlength: 24, autocomplete: "off" });
  const result = html("p", { role: "status" });
  let saved = spelling;

  function onsubmit(event) {
    event.preventDefault();
    attempt(result, async () => {
      const isNew = input.value !== saved;
      if (isNew) await send("name", { name, spelling: input.value });
      saved = input.value;
      button.textContent = words.HEAR_IT;
      await send("sample", { name });
      return isNew ? words.SAVED : "";
    });
  }

  const button = html("button", {}, words.HEAR_IT);
  input.oninput = () => (button.textContent = input.value === saved ? words.HEAR_IT : words.SAVE);
  const controls = html("div", { class: "row" }, input, button);
  return html("form", { class: "field", onsubmit }, html("label", { for: id }, name), controls, result);
}

box.addEventListener("overview", ({ detail: { names } }) =>
  draw("names", names, () => (names.length ? names.map(row) : [html("p", {}, words.NO_NAMES)])),
);

byId("new-name").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("written").value;
  attempt(byId("new-name-result"), async () => {
    announce(await send("name", { name, spelling: byId("sounds").value }));
    byId("new-name").reset();
    await send("sample", { name });
    return words.SAVED;
  });
};
