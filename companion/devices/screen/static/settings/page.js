// The settings page: locked until a press on the box, and then five tabs.

import { byId, flash } from "../dom.js";
import * as words from "../settings-words.js";
import "./backup.js";
import { announce, attempt, box, get, send } from "./box.js";
import { setUpCheck } from "./check.js";
import { sectionsFor } from "./fields.js";
import { setUpLists } from "./lists.js";
import "./names.js";

const tabs = [...document.querySelectorAll("[data-tab]")];

let loaders = null; // by tab, for what the overview does not hold
let current = "settings";

function setLocked(isLocked) {
  byId("locked").hidden = !isLocked;
  byId("unlocked").hidden = byId("lock").hidden = isLocked;
}

function setUp(overview) {
  byId("settings-tab").append(...sectionsFor(overview));
  return { lists: setUpLists(overview), check: setUpCheck(overview) };
}

// The table may have changed things meanwhile, so each visit to a tab asks afresh.
async function open(name) {
  current = name;
  for (const tab of tabs) {
    tab.setAttribute("aria-pressed", tab.dataset.tab === name);
    byId(`${tab.dataset.tab}-tab`).hidden = tab.dataset.tab !== name;
  }
  const overview = await get("overview");
  loaders ??= setUp(overview);
  announce(overview);
  setLocked(false);
  await loaders[name]?.();
}

// Being locked needs no notice, since the page shows it.
const report = (error) => byId("locked").hidden && flash("notice", error.message);

for (const tab of tabs) tab.onclick = () => open(tab.dataset.tab).catch(report);
box.addEventListener("locked", () => setLocked(true));
byId("lock").onclick = () => send("lock").then(() => setLocked(true), report);
byId("unlock").onclick = async () => {
  byId("unlock").disabled = true;
  await attempt(byId("unlock-result"), () => send("unlock").then(() => open(current)), words.PRESS_IT);
  byId("unlock").disabled = false;
};
open(current).catch(report);
