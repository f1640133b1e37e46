// The television's captions. A long speech is shown a page at a time, at about the pace of the voice.

import { draw, html } from "./dom.js";
import { fitText } from "./fit.js";

const LONGEST_PAGE = 150; // characters, which make two lines
const MS_PER_CHARACTER = 65;

let speechNumber = null;
let pages = [];
let page = 0;
let timer = null; // while the voice should still be on this page

// Pages end with a sentence, unless one is too long by itself.
function pagesOf(speech) {
  const sentences = speech.flatMap((line) => line.replace(/([.!?]) /g, "$1\n").split("\n"));
  const parts = sentences.flatMap((sentence) => (sentence.length > LONGEST_PAGE ? sentence.split(" ") : [sentence]));
  const filled = [];
  for (const part of parts) {
    const fits = filled.length && `${filled[filled.length - 1]} ${part}`.length <= LONGEST_PAGE;
    filled.push(fits ? `${filled.pop()} ${part}` : part);
  }
  return filled;
}

const textNow = () => pages[Math.min(page, pages.length - 1)] ?? "";
const drawPage = () => draw("speech", textNow(), (text) => [html("span", {}, text)]);

function turnPage() {
  page += 1;
  drawPage();
  fitText();
  timer = null;
  awaitTheVoice();
}

function awaitTheVoice() {
  if (page < pages.length - 1) timer ??= setTimeout(turnPage, MS_PER_CHARACTER * textNow().length);
}

// The box may add lines to a speech that it has begun, which keeps its page.
export function drawCaptions({ speech, speeches }) {
  pages = pagesOf(speech);
  if (speeches !== speechNumber) {
    clearTimeout(timer);
    [speechNumber, page, timer] = [speeches, 0, null];
  }
  drawPage();
  awaitTheVoice();
}
