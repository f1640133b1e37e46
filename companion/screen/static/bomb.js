// Pass the Bomb: the card, and the die's rule as a word with its forbidden end crossed out.

import { html } from "./dom.js";
import { bomb as words } from "./words.js";

export const title = (game) => game.title || words.NAME;
export const headline = ({ card, holder }) => (card ? words.holds : words.starts)(holder);
export const scoreTitle = (game) => game.score_title;
export const scoreRows = ({ score, holder }) =>
  Object.entries(score).map(([name, count]) => [name === holder, html("span", {}, name), html("b", {}, count)]);
export const pictured = ({ card, die, rule }) => (card ? { card, die, rule } : null);

export function picture({ card, die, rule }) {
  const allowed = [die !== "tick", true, die !== "bomb"];
  const places = words.PLACES.map((place, n) =>
    html("span", { class: allowed[n] ? "yes" : "no" }, html("b", {}, allowed[n] ? "✓" : "✕"), place),
  );
  return [
    html("div", { id: "card", role: "img", "aria-label": [...card].join(" "), class: card.length > 3 && "long" }, card),
    html("div", { id: "die", role: "img", "aria-label": words.rule(rule) }, ...places),
  ];
}
