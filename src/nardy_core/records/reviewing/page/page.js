const SWIPE_PIXELS = 40;

const element = (id) => document.getElementById(id);
const packed = Uint8Array.from(atob(element("steps").textContent), (letter) => letter.charCodeAt(0));
const steps = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
const games = [...document.querySelectorAll("article")];
const mistakeLinks = [...document.querySelectorAll(".mistakes a")];
const stepOf = (link) => Number(link.hash.slice(1));
const mistakes = mistakeLinks.map(stepOf);
const rows = element("options").tBodies[0];
let current = 0;
let chosen = 0;

// Where each button leads, or undefined if nowhere.
const targets = {
  previous: () => (current > 0 ? current - 1 : undefined),
  next: () => (current + 1 < steps.length ? current + 1 : undefined),
  "previous-mistake": () => mistakes.findLast((step) => step < current),
  "next-mistake": () => mistakes.find((step) => step > current),
};

function show(index) {
  const step = steps[index];
  if (!step) return;
  current = index;
  for (const id of ["game", "far", "near", "heading", "notes"]) element(id).textContent = step[id];
  element("near").classList.toggle("white", step.nearIsWhite);
  element("far").classList.toggle("white", !step.nearIsWhite);
  element("notes").dataset.grade = step.grade;
  element("unknown").hidden = Boolean(step.board);
  element("options").hidden = !step.options.length;
  rows.replaceChildren(...step.options.map(optionRow));
  choose(step.options.findIndex((option) => option.isMade));
  for (const [id, target] of Object.entries(targets)) element(id).disabled = target() === undefined;
  for (const link of mistakeLinks) link.ariaCurrent = stepOf(link) === index;
  for (const game of games) {
    const place = index - game.dataset.first;
    game.querySelector(".cursor").setAttribute("d", place >= 0 && place < game.dataset.count ? `M${place} 0V100` : "");
  }
}

function optionRow(option, place) {
  const row = element("option").content.firstElementChild.cloneNode(true);
  row.querySelector("button").textContent = option.choice;
  row.querySelector(".made").hidden = !option.isMade;
  ["value", "loss", "depth"].forEach((name, column) => (row.cells[column + 1].textContent = option[name] ?? ""));
  row.addEventListener("click", () => choose(place));
  return row;
}

function choose(place) {
  const step = steps[current];
  chosen = Math.max(0, Math.min(place, step.options.length - 1));
  element("picture").innerHTML = step.board ?? "";
  element("picture").firstElementChild?.insertAdjacentHTML("beforeend", step.options[chosen]?.arrows ?? "");
  [...rows.children].forEach((row, each) => (row.ariaCurrent = each === chosen));
}

function jump(index) {
  show(index);
  element("viewer").scrollIntoView({ block: "nearest" });
}

for (const [id, target] of Object.entries(targets)) element(id).addEventListener("click", () => show(target()));

for (const link of document.querySelectorAll("article a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    jump(stepOf(link));
  });
}

for (const game of games) {
  const graph = game.querySelector(".graph");
  graph.addEventListener("click", (event) => {
    const box = graph.getBoundingClientRect();
    const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
    jump(Number(game.dataset.first) + Math.round(share * (game.dataset.count - 1)));
  });
}

document.addEventListener("keydown", (event) => {
  const suffix = event.shiftKey ? "-mistake" : "";
  const action = {
    ArrowLeft: () => show(targets["previous" + suffix]()),
    ArrowRight: () => show(targets["next" + suffix]()),
    ArrowUp: () => choose(chosen - 1),
    ArrowDown: () => choose(chosen + 1),
  }[event.key];
  if (action && steps.length && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    action();
  }
});

let swipeStart = 0;
element("board").addEventListener("pointerdown", (event) => (swipeStart = event.clientX));
element("board").addEventListener("pointerup", (event) => {
  const way = event.clientX - swipeStart;
  if (Math.abs(way) > SWIPE_PIXELS) show(way < 0 ? targets.next() : targets.previous());
});

element("waiting").hidden = true;
element("stage").hidden = !steps.length;
show(0);
