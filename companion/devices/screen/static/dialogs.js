// Opening and closing the phone's dialogs; and those for house rules and records.

import { byId, closeDialog, draw, flash, html, notify } from "./dom.js";
import { fitText } from "./fit.js";
import { send } from "./link.js";
import * as words from "./words.js";

export const DIALOGS = { "house-rules": "rules", records: "records" }; // by the intent that each stands in for

let rulesNow = [];

function ruleRow({ id, label, values, choices }) {
  async function onchange(event) {
    const choice = event.target.value;
    showRulesNow(); // a rule changes only when the box says that it has
    flash("rules-notice", await send({ do: "rule", rule: id, choice }));
  }
  const options = values.map((value, n) => html("option", { value }, choices[n]));
  return html("label", {}, label, html("select", { onchange, "aria-label": label }, ...options));
}

function showRulesNow() {
  const selects = byId("rule-list").querySelectorAll("select");
  rulesNow.forEach(({ choices, current }, n) => (selects[n].selectedIndex = choices.indexOf(current)));
}

export function drawRules({ rules }) {
  draw(
    "rule-list",
    rules.map(({ current, ...rule }) => rule),
    (rows) => rows.map(ruleRow),
  );
  rulesNow = rules;
  showRulesNow();
}

export function setLinked(isLinked) {
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = !isLinked;
  for (const name of ["players", "look", "rules"]) notify(`${name}-notice`, isLinked ? "" : words.LOOKING);
}

function recordParts({ players, longest_word: longest, quickest_answer: quickest }) {
  if (!players.length) return [html("p", {}, words.NO_RECORDS)];
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = players.map(({ name, won, played, words }) => row("td", [name, won, played, words]));
  const table = html("table", {}, row("th", words.RECORD_COLUMNS), ...rows);
  if (!longest) return [table];
  const feat = ([before, after], word) => html("p", {}, before, html("strong", {}, word), after);
  return [table, feat(words.longest(longest), longest.word), feat(words.quickest(quickest), quickest.word)];
}

async function loadRecords() {
  const response = await fetch("records").catch(() => null);
  const parts = response?.ok ? recordParts(await response.json()) : [words.RECORDS_UNREADABLE];
  byId("record-list").replaceChildren(...parts);
}

// Before 15.4, Safari has no dialogs of its own. There, the style sheet shows the one that is marked as open.
export function openDialog(id) {
  const dialog = byId(id);
  if (id === "records") loadRecords();
  closeDialog();
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
  dialog.querySelector(".sheet").scrollTop = 0;
  fitText();
}

for (const name of ["menu", "players", "rules", "records"]) byId(`open-${name}`).onclick = () => openDialog(name);
for (const done of document.querySelectorAll("dialog > header button")) done.onclick = closeDialog;
byId("read-all").onclick = () => openDialog("transcript");
