// The phone: what has just happened, what is being asked, and what can be done. Each keeps its place.

import { drawDialogs, setLinked } from "./dialogs.js";
import { byId, closeDialog, draw, fitText, flash, html } from "./dom.js";
import { send } from "./link.js";
import { drawTable, join } from "./table.js";
import { noteBang, noteTurn } from "./taps.js";
import * as words from "./words.js";

const PAGE = 12; // answers
const LONGEST_SPEECH = 120; // characters; all of it is in the menu

let state, script;
let ours = {}; // what this phone has done towards an answer, in this turn
let wasUp = false;
let lastBang = null; // the number of that moment

// Each tap names the turn that was showing, so that one held up on the way cannot play the next.
const order = async (what) => flash("notice", await send({ ...what, turn: state.turn }));
const choose = (intent) => order({ do: "choose", intent });

function change(how) {
  how();
  show(state, script);
  fitText();
}

function tap({ intent }) {
  closeDialog();
  choose(intent);
}

const button = (label, onclick, more) => html("button", { class: "fit", onclick, ...more }, html("span", {}, label));
const buttonFor = (each) => button(each.label, () => tap(each));
const placed = (where) => state.buttons.filter(({ place, intent }) => place === where && !words.SIDES.includes(intent));

function ballot(side) {
  const stands = side === "stands";
  const more = { id: side, "data-name": side, "aria-pressed": `${state.vote.mine === stands}` };
  return button(words.votes(side, state.vote[side]), () => choose(side), more);
}

function paged(answers) {
  if (answers.length <= PAGE) return answers.map(buttonFor);
  const first = (ours.page % Math.ceil(answers.length / (PAGE - 1))) * (PAGE - 1);
  return [...answers.slice(first, first + PAGE - 1).map(buttonFor), button(words.MORE, () => change(() => ours.page++))];
}

// The large buttons, and the small ones beneath them.
function hand(picked) {
  const all = placed("hand").sort((one, other) => (one.intent === "pause") - (other.intent === "pause"));
  if (state.vote) return [words.SIDES.map(ballot), all.map(buttonFor)];
  if (picked) return [[button(picked.label, () => tap(picked), { "data-name": "picked" })], []];
  if (state.press) return [[button(state.press, () => order({ do: "press" }), { id: "press" })], all.map(buttonFor)];
  // In the robot's turn there is nothing to press, but the other buttons keep their places.
  const isWatching = !state.question && all.some(({ intent }) => intent === "pause");
  if (isWatching) return [[button(words.WAIT, false, { disabled: true })], all.map(buttonFor)];
  const isAnswer = (each) => !state.question || each.is_answer;
  return [paged(all.filter(isAnswer)), all.filter((each) => !isAnswer(each)).map(buttonFor)];
}

function watchForBang({ moments }) {
  const bang = moments.filter(({ event }) => event === "bang").pop()?.number ?? 0;
  if (lastBang !== null && bang > lastBang) noteBang();
  lastBang = bang;
}

function drawSpeech(hint) {
  const { speech, question } = state;
  const said = hint ?? speech.filter((line) => !(question && line.startsWith(question))).join(" ");
  const isCut = said.length > LONGEST_SPEECH;
  const shown = isCut ? said.slice(0, LONGEST_SPEECH - 20).replace(/\s+\S*$/, "…") : said;
  draw("said", shown, (text) => [html("span", {}, text)]);
  byId("read-all").hidden = !isCut;
  draw("speech", speech.join(" "));
}

function drawButtons(picked) {
  const [large, small] = hand(picked);
  const key = [state.buttons, state.question, state.press, state.vote, picked, ours.page];
  draw("large", key, () => large);
  draw("small", key, () => small);
  byId("large").dataset.count = large.length > 6 ? "many" : large.length;
  document.body.classList.toggle("many-answers", large.length > 6);
  byId("large").classList.toggle("brief", large.every((each) => each.textContent.length < 10));
  const [back] = placed("back");
  byId("back").disabled = !back;
  byId("back").onclick = () => tap(back);
  draw("back", !back || back.intent === "undo" ? words.UNDO : words.BACK);
  draw("choices", placed("menu"), (all) => all.map(buttonFor));
  byId("word").placeholder = byId("word").ariaLabel = state.wants_name ? words.TYPE_A_NAME : words.TYPE_A_WORD;
}

function drawSeat() {
  const { game, winner } = state;
  const seat = localStorage.getItem("seat") ?? "";
  const names = game ? script.players(game) : state.players;
  draw("seat", names, () => ["", ...names].map((name) => html("option", { value: name }, name || words.NO_SEAT)));
  byId("seat").value = names.includes(seat) ? seat : "";
  const isUp = Boolean(game) && !winner && !game.banged && script.up(game) === seat;
  document.body.classList.toggle("up", isUp);
  if (isUp) draw("title", words.YOUR_TURN);
  if (isUp && !wasUp) navigator.vibrate?.(120);
  wasUp = isUp;
}

function show(newState, newScript) {
  [state, script] = [newState, newScript];
  const { game, question, turn } = state;
  if (ours.turn !== turn) ours = { turn, page: 0, picks: new Set(game?.picked) };
  const taps = {
    key: [[...ours.picks], question],
    picks: ours.picks,
    offers: (intent) => state.buttons.some((each) => each.intent === intent),
    toggle: (what) => change(() => ours.picks.delete(what) || ours.picks.add(what)),
    choose,
  };
  const moment = drawTable(state, script, taps);
  const picked = game && script.picked?.(game, taps);
  byId("news").classList.toggle("call", Boolean(state.call));
  draw("news", state.call || moment.text, (text) => [html("span", {}, text)]);
  drawSpeech(picked?.hint);
  drawButtons(picked);
  watchForBang(state);
  drawSeat();
  drawDialogs(state);
  noteTurn(turn);
}

byId("seat").onchange = (event) => change(() => localStorage.setItem("seat", event.target.value));
byId("say").onsubmit = (event) => {
  event.preventDefault();
  order({ do: "say", text: byId("word").value });
  byId("word").value = "";
};

join("events", show, setLinked);
