// The phone: whose turn it is, what has just happened, and what can be done. Each keeps its place.

import { drawRules, setLinked } from "./dialogs.js";
import { byId, draw, html } from "./dom.js";
import { fitText } from "./fit.js";
import { drawHand } from "./hand.js";
import { dress } from "./looks.js";
import { drawMenu } from "./menu.js";
import { choose, order, setTurn } from "./orders.js";
import { drawPlayers, owner, whenClaimed } from "./players.js";
import { drawTable, join } from "./table.js";
import { noteBang, noteTurn } from "./taps.js";
import * as words from "./words.js";

const LONGEST_SPEECH = 120; // characters; all of it is in a dialog

let state, script;
let ours = {}; // what this phone has done towards an answer, in this turn
let wasUp = false;
let lastBang = null; // the number of that moment
let offeredName = null; // a name that was typed, and what the box was asking then

function change(how = () => {}) {
  how();
  show(state, script);
  fitText();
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

// The phone takes its owner's colour on their turn. On anyone else's, its main button is muted.
function drawWhetherUp(moment) {
  const { game, winners, question } = state;
  const isATurn = Boolean(game) && !winners.length && !question && !script.caught?.(state, moment);
  const isUp = isATurn && script.up(game) === owner();
  const isBetweenRounds = game?.next_up === ""; // anyone may start the next
  document.body.dataset.player = owner() ?? "";
  dress(document.body);
  document.body.classList.toggle("up", isUp);
  document.body.classList.toggle("not-up", isATurn && !isUp && !isBetweenRounds && Boolean(owner()));
  if (isUp) draw("title", words.YOUR_TURN);
  if (isUp && !wasUp) navigator.vibrate?.(120);
  wasUp = isUp;
}

const asking = () => JSON.stringify([state.question, state.people]);

// A name stays in the field until the box moves on, so that one which it refuses can be put right.
function drawField() {
  const field = byId("word");
  field.placeholder = field.ariaLabel = state.wants_name ? words.TYPE_A_NAME : words.TYPE_A_WORD;
  if (!offeredName || offeredName.asking === asking()) return;
  if (field.value === offeredName.text) field.value = "";
  offeredName = null;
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
  const picked = game && script.picked?.(game, taps);
  setTurn(turn);
  const moment = drawTable(state, script, taps);
  drawSpeech(picked?.hint);
  drawHand(state, script, { picked, page: ours.page, turnPage: () => change(() => ours.page++) });
  drawField();
  drawMenu(state);
  drawPlayers(state);
  drawRules(state);
  drawWhetherUp(moment);
  watchForBang(state);
  noteTurn(turn);
}

byId("say").onsubmit = (event) => {
  event.preventDefault();
  const text = byId("word").value;
  order({ do: "say", text });
  if (state.wants_name) offeredName = { text, asking: asking() };
  else byId("word").value = "";
};

whenClaimed(change);
join("events", show, setLinked);
