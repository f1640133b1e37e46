// What both views do: join the box, and draw the game's title, picture, news, headline and score.
//
// A game's script, which has the game's id for its name, exports:
//   NAME, LAYOUT                       its name; "ring" or "board"
//   headline(game), up(game)           what is to happen, and who is to do it
//   held(game), pressPicture(state)    a picture of what they hold, and pictures for the phone's main button
//   news(moment, game)                 an event in words; "" clears the news, and nothing leaves it
//   drawPicture(state, moment, taps)   fills #picture; `taps` is given on a phone
//   scoreTitle(game), scoreRows(game)  each row is a player, and the nodes for them
// It may also export:
//   caught(state, moment)              who has been left with the bomb; a ring needs this
//   illustrate(state, moment)          the news in pictures: its kind, its parts, and any side that it keeps to
//   colours(game)                      pairs of a player and a colour to wear in place of their own; not for the robot

import { burst } from "./art.js";
import { stayAwake } from "./awake.js";
import { byId, closeDialog, draw, fitted, html, notify } from "./dom.js";
import { fitText } from "./fit.js";
import { drawFinale } from "./finale.js";
import { follow } from "./link.js";
import { drawLobby } from "./lobby.js";
import { face, inColourOf, setLooks } from "./looks.js";
import * as words from "./words.js";

function latestNews({ game, moments, question }, script) {
  for (const moment of game && !question ? [...moments].reverse() : []) {
    const text = words.news[moment.event]?.(moment) ?? script.news(moment, game);
    if (text !== undefined) return { ...moment, text };
  }
  return { text: "" };
}

function looksIn({ game, looks }, script) {
  const offered = (game && script.colours?.(game)) || [];
  const worn = offered.filter(([name]) => looks[name]?.face !== "robot");
  return { ...looks, ...Object.fromEntries(worn.map(([name, colour]) => [name, { ...looks[name], colour }])) };
}

function drawNews(state, script, moment) {
  const { call, game, winners } = state;
  const text = call?.text ?? moment.text;
  const plain = { kind: call ? "refused" : "plain", parts: text ? [html("span", {}, text)] : [] };
  const { kind, parts, side = "" } = (game && !winners.length && script.illustrate?.(state, moment)) || plain;
  const key = [kind, side, parts.map((part) => part.textContent), call?.number];
  const bubble = html("div", { class: `fit ${side}` }, html("span", { class: `bubble ${kind}` }, ...parts));
  draw("news", key, () => (parts.length ? [bubble] : []));
}

// A question that goes on to list its answers has no need to, where they are on show.
function withoutItsAnswers({ question, buttons }) {
  const [, asking, rest] = question.match(/^(.+?\?) (.+)$/) ?? [];
  const labels = buttons.filter((each) => each.is_answer).map(({ label }) => label);
  return rest && labels.length > 1 && labels.slice(0, 2).every((label) => rest.includes(label)) ? asking : question;
}

// Until the next round, the banner belongs to whoever was caught.
function drawHeadline(state, script, moment) {
  const { game, question, vote } = state;
  if (question || !game) return draw("headline", withoutItsAnswers(state), (text) => [fitted(text)]);
  const usual = vote ? words.vote(game.doubted) : script.headline(game);
  if (game.banged) return draw("headline", usual, (text) => [fitted(text)]);
  const caught = script.caught?.(state, moment);
  const [player, text] = caught ? [caught, moment.text] : [script.up(game), usual];
  const held = caught ? burst() : script.held(game);
  const banner = () => inColourOf(player, "div", { class: "banner" }, face(player), fitted(text), held);
  return draw("headline", [player, text], () => [banner()]);
}

function drawScores({ game }, script) {
  const row = ([player, ...cells]) => html("li", { "aria-current": player === script.up(game) && "true" }, ...cells);
  byId("scores").hidden = !game;
  draw("score-title", game ? script.scoreTitle(game) : "");
  draw("score", game, () => (game ? script.scoreRows(game).map(row) : []));
}

// Returns the latest news.
export function drawTable(state, script, taps) {
  const { game, winners, celebrating } = state;
  const moment = latestNews(state, script);
  const layout = celebrating ? "finale" : game && !winners.length ? script.LAYOUT : "lobby";
  setLooks(looksIn(state, script));
  document.body.dataset.layout = layout;
  document.body.classList.toggle("ticking", state.ticking);
  document.body.classList.toggle("asking", Boolean(state.question));
  const title = game ? [script.NAME, game.title ?? ""] : [words.TITLE, ""];
  draw("title", title, ([name, round]) => [html("span", {}, name, " ", html("b", {}, round))]);
  if (layout === "finale") drawFinale(state);
  else if (layout === "lobby") drawLobby(state);
  else script.drawPicture(state, moment, taps);
  drawNews(state, script, moment);
  drawHeadline(state, script, moment);
  drawScores(state, script);
  return moment;
}

async function showInvitation() {
  const { url, code } = await (await fetch("join")).json();
  byId("invitation").hidden = !code;
  document.body.classList.toggle("no-code", !code);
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
