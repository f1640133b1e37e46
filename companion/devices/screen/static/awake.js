// Keeps the screen on. Over plain HTTP there is no wake lock, but a screen stays awake while a video plays.

import { byId } from "./dom.js";

const LINGER_MS = 10 * 60 * 1000; // after a tap or a game

let wantedUntil = 0;
let lock = null;
let sound = null;

// Chrome wants the video in sight, and Safari wants it to have sound, though that may be silence.
function makeStream() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  const stream = canvas.captureStream(1);
  sound = new AudioContext();
  stream.addTrack(sound.createMediaStreamDestination().stream.getAudioTracks()[0]);
  setInterval(() => pen.fillRect(0, 0, 2, 2), 1000);
  return stream;
}

// A video may start by itself only if it is muted, which is all that an untouched television gets.
function playVideo(video, isTapped) {
  video.srcObject ??= makeStream();
  if (isTapped) {
    video.muted = false;
    sound.resume();
  }
  if (isTapped || video.paused) video.play().catch(() => (video.muted = true));
}

function holdLock(isOn) {
  if (isOn) {
    lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

function update(isTapped = false) {
  const isOn = performance.now() < wantedUntil && !document.hidden;
  if (navigator.wakeLock) holdLock(isOn);
  else if (isOn) playVideo(byId("awake"), isTapped);
  else byId("awake").pause();
}

// Called with every state, so at least every five seconds.
export function stayAwake(isPlaying) {
  if (isPlaying) wantedUntil = performance.now() + LINGER_MS;
  update();
}

// iOS starts a video only inside a tap's own handler. So any tap starts it, even before there is a game.
function onTap() {
  wantedUntil = performance.now() + LINGER_MS;
  update(true);
}

for (const type of ["touchend", "click", "keydown"]) addEventListener(type, onTap, { capture: true });
document.addEventListener("visibilitychange", () => update());
