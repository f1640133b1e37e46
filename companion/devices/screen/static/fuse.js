// Any game against the fuse. It adds only its title, and its prompt's picture.

import { html } from "./dom.js";
import { bang, emblem } from "./pictures.js";
import { fuse as words } from "./words.js";

export const players = (game) => Object.keys(game.score);
export const up = (game) => game.holder;
export const scoreTitle = (game) => game.score_title;
export const scoreRows = ({ score }) =>
  Object.entries(score).map(([name, count]) => [name, html("span", {}, name), html("b", {}, count)]);

export function headline({ holder, next_up: next, banged }) {
  if (banged) return words.BANG;
  return next ? words.holds(holder) : words.starts(holder);
}

export const detail = ({ next_up: next, banged }) => (next && !banged ? words.isNext(next) : "");
export const news = (moment, game) => words.news[moment.event]?.(moment, game);

// A prompt is not drawn again at each pass.
export function pictured(game, moment) {
  const { score, words: said, holder, next_up: next, challenged, doubted, ...prompt } = game;
  return [prompt, next ? "" : moment.number];
}

export const withPrompt = (prompt) => (game, moment) => {
  if (game.banged && !game.challenged) return bang(""); // a vote needs the prompt
  if (game.next_up) return prompt(game);
  return ["bang", "called_off"].includes(moment.event) ? bang(moment.text) : emblem();
};

export const face = (text, label = text) =>
  html("div", { id: "card", role: "img", "aria-label": label, class: "fit" }, html("span", {}, text));

export const topic = ({ picture, title }) => [
  html("div", { id: "card", class: "topic", "aria-hidden": true }, picture || "?"),
  html("p", { class: "caption fit" }, html("span", {}, title)),
];
