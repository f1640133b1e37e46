// Downloading a backup, and restoring one.

import { byId, draw, html } from "../dom.js";
import * as words from "../settings-words.js";
import { announce, attempt, box, checked, get } from "./box.js";

const KEEP_MS = 60000; // until the browser has surely saved it

// Fetched first, so that a refusal is shown and not saved as if it were the backup.
async function download() {
  const response = await checked(fetch("owner/backup"));
  const [, name] = response.headers.get("Content-Disposition").match(/"(.+)"/);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
  return words.DOWNLOADED;
}

async function restore() {
  const [body] = byId("backup-file").files;
  if (body.size > words.LARGEST_BACKUP) throw new Error(words.TOO_LARGE);
  const upload = fetch("owner/restore", { method: "POST", headers: { "Content-Type": "application/zip" }, body });
  const summary = await (await checked(upload)).json();
  byId("restore").reset();
  announce(await get("overview"));
  return words.restored(summary);
}

byId("download").onclick = () => attempt(byId("download-result"), download);
byId("restore").onsubmit = async (event) => {
  event.preventDefault();
  const button = event.target.querySelector("button");
  button.disabled = true;
  await attempt(byId("restore-result"), restore);
  button.disabled = false;
};

box.addEventListener("overview", ({ detail: { earlier } }) => {
  const link = (name) => html("li", {}, html("a", { href: `owner/backup?earlier=${name}`, download: name }, name));
  byId("earlier").hidden = !earlier.length;
  draw("earlier-list", earlier, () => earlier.map(link));
});
