// Draws each state that the box sends, and sends back what people tap.

import { drawDialogs } from "./dialogs.js";
import { byId, draw, html } from "./dom.js";
import { follow, send } from "./link.js";
import * as words from "./words.js";

let latest = {};

const notify = (text) => (byId("notice").textContent = text);
// Each tap names the turn that was showing, so that one held up on the way cannot play the next.
const order = async (what) => notify(await send({ ...what, turn: latest.turn }));

function headline({ game, winner, question, vote }, script) {
  if (winner) return words.wins(winner);
  if (question && !vote) return question;
  return game ? script.headline(game) : "";
}

function drawVote(vote) {
  byId("vote").hidden = !vote;
  for (const side of vote ? ["stands", "fails"] : []) {
    draw(side, words.votes(side, vote[side]));
    byId(side).setAttribute("aria-pressed", vote.mine === (side === "stands"));
  }
}

async function drawState(state) {
  latest = state;
  const { game } = state;
  const script = game && (await import(`./${state.kind}.js`)); // each game draws itself
  if (state !== latest) return;
  document.body.classList.toggle("ticking", state.ticking);
  document.body.classList.toggle("asking", Boolean(state.question));
  draw("title", game ? script.title(game) : words.TITLE);
  draw("picture", game && script.pictured(game), (what) =>
    what ? script.picture(what) : [html("img", { id: "emblem", src: "icon.svg", alt: "" })],
  );
  draw("headline", headline(state, script));
  draw("call", state.call);
  draw("words", game?.words ?? [], (said) => said.map((word) => html("li", {}, word)));
  byId("scores").hidden = !game;
  draw("score-title", game ? script.scoreTitle(game) : "");
  draw("score", game, () =>
    (game ? script.scoreRows(game) : []).map(([isUp, ...cells]) => html("li", { "aria-current": isUp && "true" }, ...cells)),
  );
  draw("captions", state.captions, (lines) => lines.map((line) => html("p", {}, line)));
  draw("choices", [state.intents, state.choices], ([intents, labels]) =>
    intents.map((intent, n) => html("button", { onclick: () => order({ do: "choose", intent }) }, labels[n])),
  );
  drawVote(state.vote);
  drawDialogs(state);
}

function showTable(isJoined) {
  byId("join").hidden = isJoined;
  document.querySelector("main").hidden = document.querySelector("nav").hidden = !isJoined;
}

const handlers = {
  state: drawState,
  lost: () => notify(words.LOOKING),
  refused(reason) {
    showTable(false);
    notify(reason);
  },
  async joined() {
    showTable(true);
    notify("");
    const { url, code } = await (await fetch("join")).json();
    byId("invitation").hidden = !code;
    byId("url").textContent = url;
    byId("join-code").textContent = code;
    if (code) byId("qr").src = `join.svg?${Date.now()}`;
  },
};

for (const gesture of ["press", "hold"]) byId(gesture).onclick = () => order({ do: gesture });
for (const side of ["stands", "fails"]) byId(side).onclick = () => order({ do: "vote", stands: side === "stands" });
byId("say").onsubmit = (event) => {
  event.preventDefault();
  order({ do: "say", text: byId("word").value });
  byId("word").value = "";
};
byId("join").onsubmit = (event) => {
  event.preventDefault();
  follow(byId("code").value, handlers);
};

// The QR code carries the join code after the "#", which browsers never send.
addEventListener("hashchange", () => location.reload());
follow(location.hash.slice(1), handlers);
history.replaceState(null, "", location.pathname);
