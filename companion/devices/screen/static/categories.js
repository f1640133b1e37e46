// Categories: a picture for those who cannot read yet, and its title.

import { topic, withPrompt } from "./fuse.js";
import { CATEGORIES } from "./words.js";

export * from "./fuse.js";

export const title = (game) => [CATEGORIES, game.title].filter(Boolean).join(" · ");
export const picture = withPrompt((game) => topic(game.category));
