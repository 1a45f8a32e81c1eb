// Uses nardy_core from JavaScript, in Node 18 or later. Start `nardy serve`, then: node client.mjs [URL]
const server = process.argv[2] ?? "http://127.0.0.1:8024";
const token = process.env.NARDY_TOKEN;

async function nardy(route, request) {
  const response = await fetch(`${server}/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(request),
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.message), { code: answer.code });
  return answer;
}

// A program with a board of its own asks for plays. Here White starts on point 1, and Black on 13.
const onlyOn = (point) => Array.from({ length: 24 }, (_, index) => (index + 1 === point ? 15 : 0));
const position = { white: onlyOn(1), black: onlyOn(13), turn: "black" };
const { plays } = await nardy("hint", { position, numbering: "ascending", roll: [6, 5] });
for (const { source, target } of plays[0].numbered.steps) console.log(`Black moves from ${source} to ${target}.`);

// A program without one keeps only the save. Seat 0 takes the first step on offer, and seat 1 is the computer.
let table = await nardy("table", { new: { rules: "classic", players: ["Script", "Computer"] } });
const act = async (fields) => (table = await nardy("table", { save: table.save, ...fields }));

await act({ action: "double", seat: 0 }).catch((error) => console.log(`Refused with the code ${error.code}.`));
while (!table.view.result) {
  const { actor, actions, next_steps: steps } = table.view;
  if (actor !== 0) await act({ action: "computer", level: 3 });
  else if (steps.length) await act({ action: "step", step: steps[0].slice(0, 3), seat: 0 });
  else await act({ action: actions[0].find((action) => ["roll", "finish", "accept"].includes(action)), seat: 0 });
}
console.log(table.screen.status);

const { players } = await nardy("review", { record: table.save, depth: 0 });
for (const player of players) console.log(`${player.name} has an error rate of ${player.error_rate.toFixed(1)}.`);
