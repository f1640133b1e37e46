// The television: all that there is to see, and nothing to press.

import { byId, draw, html } from "./dom.js";
import { drawTable, join } from "./table.js";
import * as words from "./words.js";

const MOST_WORDS = 24;

const items = (texts) => texts.map((text) => html("li", {}, text));

function answers({ vote, buttons }) {
  if (vote) return words.SIDES.map((side) => words.votes(side, vote[side]));
  return buttons.filter((each) => each.is_answer && each.place === "hand").map(({ label }) => label);
}

join("events?tv", (state, script) => {
  const { game, question, winner, call, vote } = state;
  const moment = drawTable(state, script);
  const offered = answers(state);
  const isPictured = ["bang", "called_off", "accepted"].includes(moment.event);
  const detail = game && !winner && !question ? [isPictured ? "" : moment.text, (vote ? script.headline : script.detail)(game)] : [];
  document.body.classList.toggle("between-games", !game || Boolean(winner));
  document.body.classList.toggle("with-board", Boolean(byId("board")));
  byId("detail").classList.toggle("call", Boolean(call));
  draw("detail", call || detail.filter(Boolean).join(" · "), (text) => [html("span", {}, text)]);
  draw("answers", offered, items);
  draw("words", offered.length ? [] : (game?.words ?? []).slice(-MOST_WORDS), items);
  byId("chips").classList.toggle("empty", !byId("chips").querySelector("li"));
  draw("speech", state.speech.join(" "), (text) => [html("span", {}, text)]);
});
