const SWIPE_PIXELS = 40;
// Browsers refuse to change the address as often as a held key repeats.
const ADDRESS_DELAY_MS = 150;

const element = (id) => document.getElementById(id);
const belongsTo = (part, player) => !player || part.dataset.players.split(" ").includes(player);

// The steps of all games are counted in one row, from 0.
let stepCount = 0;
const games = [...document.querySelectorAll("article")].map((article, place) => {
  const game = { article, number: place + 1, first: stepCount, count: Number(article.dataset.count) };
  stepCount += game.count;
  return game;
});
const fieldsOf = (hash) => new URLSearchParams(hash.slice(1));
const mistakes = [...document.querySelectorAll(".mistakes a")].map((link) => ({ link, index: indexOf(link.hash) }));
const othersHidden = document.head.appendChild(document.createElement("style"));

let current = 0;
let chosen = 0;
// Players go by their numbers, or "" for nobody in particular.
let bottomPlayer = "";
let onlyPlayer = "";
// One game at a time, since a season's would not fit in a phone.
let unpacked = {};
let addressTimer;

const currentGame = () => games.findLast((game) => game.first <= current);
const isFlipped = ({ article }) =>
  Boolean(bottomPlayer) && bottomPlayer !== article.dataset.near && belongsTo(article, bottomPlayer);

// Where each button leads, or undefined if nowhere.
const targets = {
  previous: () => (current > 0 ? current - 1 : undefined),
  next: () => (current + 1 < stepCount ? current + 1 : undefined),
  "previous-mistake": () => mistakes.findLast(({ link, index }) => index < current && belongsTo(link, onlyPlayer))?.index,
  "next-mistake": () => mistakes.find(({ link, index }) => index > current && belongsTo(link, onlyPlayer))?.index,
};

// A link that names no step of this page leads to the start of its game, or of the page.
function indexOf(hash) {
  const fields = fieldsOf(hash);
  const game = games[Number(fields.get("game")) - 1];
  const place = Number(fields.get("step")) - 1;
  if (!game) return 0;
  return game.first + (Number.isInteger(place) && place >= 0 && place < game.count ? place : 0);
}

function followAddress() {
  const fields = fieldsOf(location.hash);
  const player = (name) => [...element("whose").options].find(({ value }) => value === fields.get(name))?.value ?? "";
  bottomPlayer = player("bottom");
  showOnly(player("player"));
  show(indexOf(location.hash));
}

function renewLink(game) {
  const fields = { game: game.number, step: current - game.first + 1, bottom: bottomPlayer, player: onlyPlayer };
  const hash = "#" + new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  element("link").setAttribute("href", hash);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", hash), ADDRESS_DELAY_MS);
}

function showOnly(player) {
  element("whose").value = onlyPlayer = player;
  othersHidden.textContent = player && `[data-players]:not([data-players~="${player}"]) { display: none; }`;
}

function unpack(game) {
  const packed = Uint8Array.from(atob(game.article.querySelector("script").textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

async function show(index) {
  if (index === undefined) return;
  mark(false);
  current = index;
  mark(true);
  const game = currentGame();
  renewLink(game);
  for (const [id, target] of Object.entries(targets)) element(id).disabled = target() === undefined;
  if (unpacked.game !== game) unpacked = { game, promise: unpack(game) };
  const awaited = unpacked;
  if (!awaited.steps) {
    element("stage").ariaBusy = true;
    Object.assign(awaited, await awaited.promise);
  }
  if (awaited === unpacked) fill(); // Otherwise the reader has gone on to another game meanwhile.
}

function mark(isCurrent) {
  const { article, first } = currentGame();
  article.querySelector(".cursor").setAttribute("d", isCurrent ? `M${current - first} 0V100` : "");
  const mistake = mistakes.find(({ index }) => index === current);
  if (mistake) mistake.link.ariaCurrent = isCurrent;
}

const currentStep = () => unpacked.steps?.[current - unpacked.game.first];

function fill() {
  const step = currentStep();
  element("game").textContent = unpacked.game.article.querySelector("h2").textContent;
  for (const id of ["heading", "notes"]) element(id).textContent = step[id] ?? "";
  element("notes").dataset.grade = step.grade ?? "";
  element("legend").textContent = step.chances?.legend ?? "";
  const options = element("options");
  options.hidden = !step.options.length;
  options.replaceChildren(options.tHead, ...step.options.map((_, place) => optionRows(step, place)));
  fillCube(step);
  choose(step.options.findIndex((option) => option.isMade));
  element("stage").ariaBusy = false;
  element("waiting").hidden = true;
  for (const id of ["stage", "details", "filter"]) element(id).hidden = false;
}

function optionRows(step, place) {
  const option = step.options[place];
  const rows = element("option").content.firstElementChild.cloneNode(true);
  rows.querySelector("button").textContent = option.choice;
  rows.querySelector(".made").hidden = !option.isMade;
  ["value", "loss", "depth"].forEach((name, column) => (rows.rows[0].cells[column + 1].textContent = option[name] ?? ""));
  fillChances(rows, step.cube ? null : step.chances, place);
  rows.addEventListener("click", () => choose(place));
  return rows;
}

function fillCube({ cube, chances }) {
  const table = element("cube");
  table.hidden = !cube;
  if (!cube) return;
  element("doubler").textContent = cube.heading;
  cube.rows.forEach((texts, row) => texts.forEach((text, column) => (table.tBodies[0].rows[row].cells[column].textContent = text)));
  fillChances(table, chances, 0);
}

function fillChances(part, chances, line) {
  const cells = (chances?.lines[line] ?? []).map((text, column) => {
    const [colour, name] = [chances.colours[column], chances.names[column]];
    const contents = colour ? { className: colour, title: name, textContent: text } : { textContent: `${name} ${text}` };
    return Object.assign(document.createElement("span"), contents);
  });
  part.querySelector(".chances").replaceChildren(...cells);
}

function choose(place) {
  const step = currentStep();
  if (!step) return;
  chosen = Math.max(0, Math.min(place, step.options.length - 1));
  [...element("options").tBodies].forEach((rows, each) => (rows.ariaCurrent = each === chosen));
  const side = Number(isFlipped(unpacked.game));
  for (const [id, seat] of [["near", unpacked.seats[side]], ["far", unpacked.seats[1 - side]]]) {
    element(id).textContent = seat.name;
    element(id).classList.toggle("white", seat.isWhite);
  }
  element("unknown").hidden = step.boards.length > 0;
  element("picture").innerHTML = step.boards[side]?.map((line) => unpacked.lines[line]).join("") ?? "";
  element("picture").firstElementChild?.insertAdjacentHTML("beforeend", step.options[chosen]?.arrows[side] ?? "");
}

// The player who comes to the bottom stays there in all his games.
function flip() {
  const game = currentGame();
  const { players, near } = game.article.dataset;
  bottomPlayer = isFlipped(game) ? near : players.split(" ").find((player) => player !== near);
  renewLink(game);
  choose(chosen);
}

function jump(index) {
  show(index);
  element("viewer").scrollIntoView({ block: "nearest" });
}

function listen() {
  for (const [id, target] of Object.entries(targets)) element(id).addEventListener("click", () => show(target()));
  element("flip").addEventListener("click", flip);
  element("whose").addEventListener("change", (event) => {
    showOnly(event.target.value);
    show(current);
  });
  addEventListener("hashchange", () => {
    followAddress();
    element("viewer").scrollIntoView({ block: "nearest" });
  });

  element("games").addEventListener("click", (event) => {
    const [link, graph] = [event.target.closest("a"), event.target.closest(".graph")];
    if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
      event.preventDefault();
      jump(indexOf(link.hash));
    } else if (graph) {
      const { first, count } = games.find(({ article }) => article.contains(graph));
      const box = graph.getBoundingClientRect();
      const share = Math.max(0, Math.min(1, (event.clientX - box.left) / box.width));
      jump(first + Math.round(share * (count - 1)));
    }
  });

  document.addEventListener("keydown", (event) => {
    const suffix = event.shiftKey ? "-mistake" : "";
    const actions = {
      ArrowLeft: () => show(targets["previous" + suffix]()),
      ArrowRight: () => show(targets["next" + suffix]()),
    };
    // The list of players needs its own keys. The F key is known by its place, which a Cyrillic keyboard has too.
    if (event.target !== element("whose")) {
      Object.assign(actions, { ArrowUp: () => choose(chosen - 1), ArrowDown: () => choose(chosen + 1), KeyF: flip });
    }
    const action = actions[event.key] ?? actions[event.code];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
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
}

if (games.length) {
  listen();
  followAddress();
} else {
  element("waiting").hidden = true;
}
