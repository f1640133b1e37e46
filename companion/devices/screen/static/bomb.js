// Pass the Bomb: the card, and the die's rule as a word with its forbidden end crossed out.

import { html } from "./dom.js";
import { face, topic, withPrompt } from "./fuse.js";
import { bomb as words } from "./words.js";

export * from "./fuse.js";

export const title = (game) => [words.NAME, game.title].filter(Boolean).join(" · ");

function prompt({ card, die, rule, category }) {
  if (category) return topic(category);
  const allowed = [die !== "tick", true, die !== "bomb"];
  const places = words.PLACES.map((place, n) =>
    html("span", { class: allowed[n] ? "yes" : "no" }, html("b", {}, allowed[n] ? "✓" : "✕"), place),
  );
  return [face(card, [...card].join(" ")), html("div", { id: "die", role: "img", "aria-label": words.rule(rule) }, ...places)];
}

export const picture = withPrompt(prompt);
