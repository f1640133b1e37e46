// What both views do: join the box, and draw the game's title, picture, headline and score.
//
// A game's script, which has the game's id for its name, exports:
//   title(game), headline(game), detail(game)   text
//   players(game), up(game)                     who plays, and who is to move
//   news(moment, game)                          an event in words; "" clears the news, and nothing leaves it
//   picture(game, moment, taps)                 nodes; `taps` is given on a phone
//   scoreTitle(game), scoreRows(game)           each row is a player, and the nodes for them

import { stayAwake } from "./awake.js";
import { byId, closeDialog, draw, fitText, html, notify } from "./dom.js";
import { follow } from "./link.js";
import { emblem, trophy } from "./pictures.js";
import * as words from "./words.js";

function latestNews({ game, moments }, script) {
  for (const moment of game ? [...moments].reverse() : []) {
    const text = words.news[moment.event]?.(moment) ?? script.news(moment, game);
    if (text !== undefined) return { ...moment, text };
  }
  return { text: "" };
}

function headline({ game, question, vote }, script) {
  if (question) return question;
  if (vote) return words.vote(game.doubted);
  return game ? script.headline(game) : "";
}

function picture({ game, winner }, script, moment, taps) {
  if (winner) return trophy(words.wins(winner));
  return game ? script.picture(game, moment, taps) : emblem();
}

// Returns the latest news.
export function drawTable(state, script, taps) {
  const { game, winner } = state;
  const moment = latestNews(state, script);
  document.body.classList.toggle("ticking", state.ticking);
  document.body.classList.toggle("asking", Boolean(state.question));
  draw("title", game ? script.title(game) : words.TITLE);
  const pictured = [state.kind, game && (script.pictured?.(game, moment) ?? [game, moment.number]), winner, taps?.key];
  draw("picture", pictured, () => picture(state, script, moment, taps));
  draw("headline", headline(state, script), (text) => [html("span", {}, text)]);
  byId("scores").hidden = !game;
  draw("score-title", game ? script.scoreTitle(game) : "");
  draw("score", [game, winner], () =>
    (game ? script.scoreRows(game) : []).map(([player, ...cells]) =>
      html("li", { "aria-current": player === (winner ?? script.up(game)) && "true" }, ...cells),
    ),
  );
  return moment;
}

async function showInvitation() {
  const { url, code } = await (await fetch("join")).json();
  byId("invitation").hidden = !code;
  byId("url").textContent = url;
  byId("join-code").textContent = code;
  if (code) byId("qr").src = `join.svg?${Date.now()}`;
}

// `show` gets each state and its game's script; `linked` gets whether the box can be reached.
export function join(events, show, linked = () => {}) {
  let latest;
  const reveal = (isJoined) => {
    byId("join").hidden = isJoined;
    byId("table").hidden = !isJoined;
  };
  const handlers = {
    events,
    async state(state) {
      latest = state;
      const script = state.game && (await import(`./${state.kind}.js`));
      if (state !== latest) return;
      show(state, script);
      fitText();
      stayAwake(Boolean(state.game));
    },
    lost() {
      notify("notice", words.LOOKING);
      linked(false);
    },
    refused(reason) {
      closeDialog();
      reveal(false);
      notify("notice", reason);
    },
    async joined() {
      reveal(true);
      notify("notice", "");
      linked(true);
      await showInvitation();
      fitText();
    },
  };
  byId("join").onsubmit = (event) => {
    event.preventDefault();
    follow(byId("code").value, handlers);
  };
  // The QR code carries the join code after the "#", which browsers never send.
  addEventListener("hashchange", () => location.reload());
  follow(location.hash.slice(1), handlers);
  history.replaceState(null, "", location.pathname);
}
