// The card, and the die's rule as a word with its forbidden end crossed out.

import { html } from "./dom.js";

export function cardPicture({ card, die, rule }) {
  const allowed = [die !== "tick", true, die !== "bomb"];
  const places = ["start", "middle", "end"].map((place, n) =>
    html("span", { class: allowed[n] ? "yes" : "no" }, html("b", {}, allowed[n] ? "✓" : "✕"), place),
  );
  return [
    html("div", { id: "card", role: "img", "aria-label": [...card].join(" "), class: card.length > 3 && "long" }, card),
    html("div", { id: "die", role: "img", "aria-label": `The letters may be ${rule}` }, ...places),
  ];
}
