// The television: all that there is to see, and nothing to press.

import { byId, draw, html } from "./dom.js";
import { drawTable, join } from "./table.js";
import * as words from "./words.js";

const MOST_WORDS = 24;

const items = (texts) => texts.map((text) => html("li", {}, text));

function answers({ question, vote, buttons, intents }) {
  if (vote) return ["stands", "fails"].map((side) => words.votes(side, vote[side]));
  const offered = buttons.filter(({ intent, place }) => place === "hand" && intents.includes(intent));
  return question ? offered.map(({ label }) => label) : [];
}

join("events?tv", (state, script) => {
  const { game, question, winner, call, vote } = state;
  const moment = drawTable(state, script);
  const offered = answers(state);
  const isPictured = ["bang", "called_off", "accepted"].includes(moment.event);
  const detail = game && !winner && !question ? [isPictured ? "" : moment.text, (vote ? script.headline : script.detail)(game)] : [];
  document.body.classList.toggle("between-games", !game || Boolean(winner));
  byId("detail").classList.toggle("call", Boolean(call));
  draw("detail", call || detail.filter(Boolean).join(" · "), (text) => [html("span", {}, text)]);
  draw("answers", offered, items);
  draw("words", offered.length ? [] : (game?.words ?? []).slice(-MOST_WORDS), items);
  draw("speech", state.speech.join(" "), (text) => [html("span", {}, text)]);
});
