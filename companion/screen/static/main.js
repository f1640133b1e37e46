// Draws each state that the box sends, and sends back what people tap.

import { cardPicture } from "./bomb.js";
import { drawDialogs } from "./dialogs.js";
import { byId, draw, html, svg } from "./dom.js";
import { boardPicture, paint, whereabouts } from "./dynamite.js";
import { follow, send } from "./link.js";

const notify = (text) => (byId("notice").textContent = text);
const order = async (what) => notify(await send(what));

function headline({ game, winner, question, vote }) {
  if (winner) return `${winner} wins!`;
  if (question && !vote) return question;
  if (game?.tokens) return `${game.turn} to roll`;
  if (game) return game.card ? `${game.holder} has the bomb` : `${game.holder} to start`;
  return "";
}

function picture(game) {
  if (game?.tokens) return boardPicture(game);
  return game?.card ? cardPicture(game) : [html("img", { id: "emblem", src: "icon.svg", alt: "" })];
}

function scoreRows(game) {
  const row = (isUp, ...cells) => html("li", { "aria-current": isUp && "true" }, ...cells);
  if (!game?.tokens) {
    return Object.entries(game?.score ?? {}).map(([name, count]) =>
      row(name === game.holder, html("span", {}, name), html("b", {}, count)),
    );
  }
  return game.tokens.map((token) => {
    const dot = svg("circle", { cx: 5, cy: 5, r: 5, fill: paint(game.colours[token.home]) });
    const name = html("span", {}, svg("svg", { viewBox: "0 0 10 10", "aria-hidden": true }, dot), token.player);
    return row(token.player === game.turn, name, html("small", {}, whereabouts(game, token)));
  });
}

function drawVote(vote) {
  byId("vote").hidden = !vote;
  for (const side of vote ? ["stands", "fails"] : []) {
    draw(side, `Word ${side} (${vote[side]})`);
    byId(side).setAttribute("aria-pressed", vote.mine === (side === "stands"));
  }
}

function drawState(state) {
  const { game } = state;
  document.body.classList.toggle("ticking", state.ticking);
  document.body.classList.toggle("asking", Boolean(state.question));
  draw("title", game?.tokens ? "Dynamite" : game ? game.title || "Pass the Bomb" : "Tabletop companion");
  draw("picture", game?.card ? { card: game.card, die: game.die, rule: game.rule } : game, picture);
  draw("headline", headline(state));
  draw("call", state.call);
  draw("words", game?.words ?? [], (words) => words.map((word) => html("li", {}, word)));
  byId("scores").hidden = !game;
  draw("score-title", game?.score_title ?? "Places");
  draw("score", game, scoreRows);
  draw("captions", state.captions, (lines) => lines.map((line) => html("p", {}, line)));
  draw("choices", state.choices, (labels) =>
    labels.map((label) => html("button", { onclick: () => order({ do: "choose", label }) }, label)),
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
  lost: () => notify("Looking for the box…"),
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
