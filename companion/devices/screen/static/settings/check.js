// The doctor's page: a level meter, tests, each part's state, and recent faults.

import { byId, draw, html, setStyle } from "../dom.js";
import * as words from "../settings-words.js";
import { attempt, get, send } from "./box.js";
import { fieldFor } from "./fields.js";

const FLOOR = -60; // decibels, at the meter's left end
const METER_MS = 200;
const PARTS_MS = 2000;

async function showLevel() {
  const level = Math.max((await get("level")).decibels, FLOOR);
  byId("meter").setAttribute("aria-valuenow", level);
  setStyle(byId("meter"), { "--unlit": `${(100 * level) / FLOOR}%` });
}

function partRow({ part, text, cure }) {
  const state = html("span", { class: cure ? "fault" : "good" }, cure ? words.FAULT : words.WORKS);
  const details = [text && words.sentence(text), cure].filter(Boolean).join(" ");
  return html("li", {}, html("b", {}, part), state, html("p", { class: "help" }, details));
}

async function showParts() {
  const { parts, faults } = await get("parts");
  draw("parts", parts, () => parts.map(partRow));
  draw("faults", faults, () => (faults.length ? faults : [words.NO_FAULTS]).map((fault) => html("li", {}, fault)));
}

// A request that fails is simply made again.
async function whileInView(refresh, pause) {
  if (byId("check-tab").offsetParent && !document.hidden) await refresh().catch(() => {});
  setTimeout(whileInView, pause, refresh, pause);
}

export function setUpCheck(overview) {
  byId("sound-devices").append(fieldFor(overview, "hearing.microphone"), fieldFor(overview, "voice.speaker"));
  whileInView(showLevel, METER_MS);
  whileInView(showParts, PARTS_MS);
  return showParts;
}

byId("test-voice").onclick = () =>
  attempt(byId("voice-result"), () => send("sample", { name: "" }).then(() => words.SPEAKING));
byId("test-buzzer").onclick = () => attempt(byId("test-result"), () => send("buzzer").then(() => words.BUZZING));
byId("test-button").onclick = () =>
  attempt(byId("test-result"), () => send("button").then(() => words.BUTTON_WORKS), words.PRESS_IT);
