// A time plays its recording. No file is looked for until one is clicked.
const PLAYABLE = ["mp3", "m4a", "wav", "ogg", "opus", "flac", "mp4", "webm", "mov", "mkv"];
const player = Object.assign(document.createElement("div"), { className: "player", role: "status" });

function makePlayable(root) {
  for (const time of root.querySelectorAll("time[data-file]")) {
    Object.assign(time, { tabIndex: 0, role: "button", title: "Play the recording from here" });
  }
}
[document, ...[...document.querySelectorAll("template")].map(each => each.content)].forEach(makePlayable);

// While it is captured, so that a summary's line does not also lead to its source.
for (const type of ["click", "keydown"]) {
  addEventListener(type, event => {
    const time = event.target.closest?.("time[data-file]");
    if (!time || (type === "keydown" && ![" ", "Enter"].includes(event.key))) return;
    event.preventDefault();
    event.stopPropagation();
    play(time.dataset.file, Number(time.dateTime.slice(2, -1)));
  }, true);
}

function play(file, seconds) {
  const isOpen = player.dataset.file === file && player.querySelector("audio");
  const audio = isOpen || openRecording(file);
  audio.currentTime = seconds;
  audio.play().catch(() => {});  // another click has interrupted it
}

function openRecording(file) {
  const audio = Object.assign(document.createElement("audio"), { controls: true });
  for (const name of candidates(file)) {
    const src = "./" + name.split("/").map(encodeURIComponent).join("/");
    audio.append(Object.assign(document.createElement("source"), { src }));
  }
  audio.lastChild.onerror = () => {
    if (audio.isConnected) player.textContent = `No recording of ${file} that this browser plays is beside this page.`;
  };
  player.dataset.file = file;
  player.replaceChildren(audio);
  document.body.append(player);
  return audio;
}

// A transcript's recording has the same name with another suffix. A folder's page may lie above it or in it.
function candidates(file) {
  const stem = file.replace(/\.[^./]+$/, "");
  const names = [file, ...PLAYABLE.map(suffix => `${stem}.${suffix}`)];
  return new Set([...names, ...names.map(name => name.split("/").pop())]);
}
