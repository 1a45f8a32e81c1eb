// The server keeps nothing, so the game lives in the browser's storage, as a save and the computer's level.
const PERSON = 0, COMPUTER = 1;
const STORED = "nardy-table", TOKEN = "nardy-token";
const PAUSE_MS = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 600;
const OTHER_TAB_MS = 5000;

const element = (id) => document.getElementById(id);
const form = element("setup").querySelector("form");
const words = document.body.dataset;

let table = null; // The latest answer of /v1/table.
let level = null;
let chosen = null; // The point of the checker that was tapped.
let latest = new AbortController(); // Of the errand under way.

class Refusal extends Error {}

async function post(route, request, signal) {
  const token = sessionStorage.getItem(TOKEN);
  const response = await fetch(`v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ language: document.documentElement.lang, ...request }),
    signal,
  });
  const answer = await response.json();
  if (response.ok) return answer;
  throw Object.assign(new Refusal(answer.message), { status: response.status });
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORED));
  } catch {
    return null;
  }
}

async function ask(request, signal) {
  table = await post("table", { save: table?.save, picture: PERSON, ...request }, signal);
  chosen = null;
  show();
}

const store = () => localStorage.setItem(STORED, JSON.stringify({ save: table.save, level }));

async function act(request, signal) {
  await ask(request, signal);
  store();
}

async function letComputerAct(signal, pause = PAUSE_MS) {
  const highest = Number(form.level.lastElementChild.value); // The server may have been restarted with fewer.
  for (; !table.view.result && table.view.actor !== PERSON; pause = PAUSE_MS) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    await act({ action: "computer", level: Math.min(level, highest) }, signal);
  }
}

// One errand runs at a time, and a new one ends the one before.
async function errand(work) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  document.body.ariaBusy = "true";
  element("trouble").hidden = true;
  try {
    await work(signal);
  } catch (error) {
    if (!signal.aborted) complain(error, work);
  }
  if (!signal.aborted) document.body.ariaBusy = "false";
}

function complain(error, work) {
  if (error.status === 401) {
    element("token").onclose = () => errand(work);
    element("token-trouble").textContent = sessionStorage.getItem(TOKEN) ? error.message : "";
    element("token").showModal();
    return;
  }
  const message = error instanceof Refusal ? error.message : words.unreachable;
  if (element("setup").open) {
    element("setup-trouble").textContent = message;
    return;
  }
  element("trouble").hidden = false;
  element("trouble").firstChild.textContent = message;
  element("retry").hidden = error.status === 422;
}

const isBusy = () => document.body.ariaBusy === "true";

function take(action, fields = {}) {
  if (isBusy()) return;
  errand(async (signal) => {
    await act({ action, seat: PERSON, ...fields }, signal);
    await letComputerAct(signal);
  });
}

function made(tag, fields, ...children) {
  const part = Object.assign(document.createElement(tag), fields);
  part.append(...children);
  return part;
}

function show() {
  const { view, screen, picture, hint } = table;
  const mine = view.actor === PERSON ? view.actions[PERSON] : [];
  element("picture").innerHTML = picture.svg;
  element("status").textContent = screen.status;
  element("events").replaceChildren(...screen.events.toReversed().map((event) => made("li", {}, event)));
  for (const button of document.querySelectorAll("[data-action]")) {
    button.hidden = !mine.includes(button.dataset.action);
    button.classList.toggle("advised", hint?.action === button.dataset.action);
  }
  element("next-game").hidden = !(view.result && view.match?.winner === null);
  element("ask-review").hidden = !view.result;
  element("undo").hidden = !(mine.includes("take_back") || ((mine.length || view.result) && screen.can_undo[PERSON]));
  element("ask-hint").hidden = !["step", "double", "take", "accept"].some((action) => mine.includes(action));
  element("ask-resign").hidden = !mine.includes("resign");
  element("concessions").hidden = true;
  element("concessions").replaceChildren(
    ...screen.concessions[PERSON].map(({ kind, label }) =>
      made("button", { onclick: () => take("resign", { kind }) }, label),
    ),
  );
  showHint(hint);
  showTargets();
  if (!document.querySelector("dialog[open]")) {
    document.querySelector("#actions .main:not([hidden])")?.focus({ preventScroll: true });
  }
}

function showHint(hint) {
  element("hint").hidden = !hint;
  if (!hint) return;
  element("verdict").textContent = hint.verdict;
  element("plays").hidden = !hint.plays.length;
  element("plays").tBodies[0].replaceChildren(
    ...hint.plays.map(({ play, loss, searched }, place) => {
      const button = made("button", { onclick: () => take("play", { play }) }, play);
      const lost = place ? loss.toFixed(3) + (searched ? "" : "~") : "";
      return made("tr", {}, made("td", {}, button), made("td", {}, lost));
    }),
  );
}

function showTargets() {
  const { actor, destinations } = table.view;
  const buttons = table.picture.targets.flatMap(({ point, box }) => {
    const isDestination = destinations[chosen]?.includes(point);
    if (actor !== PERSON || !(isDestination || destinations[point].length)) return [];
    const className = isDestination ? "destination" : point === chosen ? "chosen" : "source";
    const button = made("button", { className, ariaLabel: point, onclick: () => tap(point) });
    const [left, top, width, height] = box.map((share) => `${100 * share}%`);
    Object.assign(button.style, { left, top, width, height });
    return [button];
  });
  element("targets").replaceChildren(...buttons);
}

function tap(point) {
  const { destinations } = table.view;
  if (isBusy()) return;
  if (destinations[chosen]?.includes(point)) return take("step", { step: [chosen, point] });
  if (destinations[point].length === 1) return take("step", { step: [point, destinations[point][0]] });
  chosen = point === chosen ? null : point;
  showTargets();
  document.querySelector(`#targets [aria-label="${point}"]`).focus({ preventScroll: true });
}

function offerHouseRules() {
  const fitting = form.rules.selectedOptions[0].dataset.houseRules.split(" ");
  for (const box of form.house) box.parentElement.hidden = box.disabled = !fitting.includes(box.value);
}

function openSetup() {
  element("setup-trouble").textContent = "";
  offerHouseRules();
  element("setup").showModal();
}

function start(event) {
  event.preventDefault();
  const fields = new FormData(form);
  const terms = {
    rules: [fields.get("rules"), ...fields.getAll("house")].join("+"),
    ending: fields.get("ending"),
    cube: fields.has("cube"),
    length: fields.get("length") ? Number(fields.get("length")) : null,
    players: [words.person, words.computer],
  };
  errand(async (signal) => {
    await ask({ save: null, new: terms }, signal);
    level = Number(fields.get("level"));
    store();
    element("setup").close();
    await letComputerAct(signal);
  });
}

// After trouble too, the stored game is the one that counts.
function resume() {
  errand(async (signal) => {
    const game = stored();
    if (!game?.save) {
      await ask({ save: null, new: {} }, signal);
      return openSetup();
    }
    level = game.level;
    await ask({ save: game.save }, signal);
    await letComputerAct(signal);
  });
}

async function review(signal) {
  const { html } = await post("review", { record: table.save, html: true }, signal);
  const link = element("keep-review");
  URL.revokeObjectURL(link.href);
  link.href = element("review").querySelector("iframe").src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  element("review").showModal();
}

for (const button of document.querySelectorAll("[data-action]")) button.onclick = () => take(button.dataset.action);
for (const button of document.querySelectorAll("[data-closes]")) button.onclick = () => button.closest("dialog").close();
element("undo").onclick = () => take(table.view.steps.length ? "take_back" : "undo");
element("next-game").onclick = () => take("next_game");
element("ask-hint").onclick = () => take("hint");
element("ask-resign").onclick = () => (element("concessions").hidden = !element("concessions").hidden);
element("ask-review").onclick = () => isBusy() || errand(review);
element("open-setup").onclick = openSetup;
element("retry").onclick = resume;
// A start that was refused has ended the computer's errand in the game that goes on.
element("setup").onclose = () => !isBusy() && stored() && resume();
element("token").onsubmit = ({ target }) => sessionStorage.setItem(TOKEN, target.token.value);
form.rules.onchange = offerHouseRules;
form.onsubmit = start;
// A tab that follows another leaves the computer to that one, unless it has gone quiet.
addEventListener("storage", ({ key }) => {
  const game = stored();
  if (key !== STORED || !game?.save) return;
  level = game.level;
  errand(async (signal) => {
    await ask({ save: game.save }, signal);
    await letComputerAct(signal, OTHER_TAB_MS);
  });
});
resume();
