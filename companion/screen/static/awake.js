// Keeps a phone's screen on. Over plain HTTP there is no wake lock, but phones stay awake while a video plays.

import { byId } from "./dom.js";

let isWanted = false;
let lock = null;
let sound = null;

// Chrome wants the video in sight, and Safari wants it to have sound, though that may be silence.
function playVideo(video) {
  if (!video.srcObject) {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    const pen = canvas.getContext("2d");
    sound = new AudioContext();
    video.srcObject = canvas.captureStream(1);
    video.srcObject.addTrack(sound.createMediaStreamDestination().stream.getAudioTracks()[0]);
    setInterval(() => pen.fillRect(0, 0, 2, 2), 1000);
  }
  sound.resume();
  video.play().catch(() => {}); // not before the first tap, which tries again
}

function update() {
  const isOn = isWanted && !document.hidden;
  if (!navigator.wakeLock) return isOn ? playVideo(byId("awake")) : byId("awake").pause();
  if (isOn) {
    lock ??= navigator.wakeLock.request("screen").catch(() => (lock = null));
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

export function stayAwake(wanted) {
  isWanted = wanted;
  update();
}

for (const event of ["click", "visibilitychange"]) document.addEventListener(event, update);
