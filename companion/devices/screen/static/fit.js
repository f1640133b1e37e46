// Fits the picture and the text of a game's page to their boxes.

import { byId } from "./dom.js";

const SMALLEST_PICTURE = 96; // pixels high; any less, and it is left out

// Older browsers have no container units, so the style sheets get hundredths of the picture's box from here.
function measurePicture() {
  const picture = byId("picture");
  picture.style.setProperty("--w", `${picture.clientWidth / 100}px`);
  picture.style.setProperty("--h", `${picture.clientHeight / 100}px`);
  picture.classList.toggle("cramped", picture.clientHeight < SMALLEST_PICTURE);
}

const SMALLEST = 0.3; // of its usual size
const SMALLEST_WHOLE_WORDS = 0.68; // rem; text that would be any smaller may break within a word
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

function shrink(box, from, to) {
  box.style.fontSize = "";
  for (let size = 0.92 * from; size > to && overflows(box); size *= 0.92) box.style.fontSize = `${size}px`;
}

// Nothing scrolls, so the text in each box of this class shrinks until it all shows.
export function fitText() {
  measurePicture();
  const rem = sizeOf(document.documentElement);
  for (const box of document.querySelectorAll(".fit")) {
    box.style.fontSize = box.style.wordBreak = "";
    if (!overflows(box)) continue;
    const usual = sizeOf(box);
    shrink(box, usual, SMALLEST_WHOLE_WORDS * rem);
    if (!overflows(box)) continue;
    box.style.wordBreak = "break-word";
    shrink(box, usual, SMALLEST * usual);
  }
}

addEventListener("resize", fitText);
document.fonts.load("1em Fredoka").then(fitText);
