// Talks to the server, and turns clicks into moves. The game's id is the address's fragment.

import { $, draw, drawCall, make, said } from "./draw.js";

const PAUSE = Number(new URLSearchParams(location.search).get("pause") ?? 700) / 1000;
const ONE_CLICK = 400;  // In milliseconds. A second click so soon was aimed at what has just gone.
const RETRY = 1000;
const OFFLINE = "The server cannot be reached. Trying again…";
let state, visit = 0, isSending = false, clickedAt = -Infinity;

const gamePath = () => `games/${encodeURIComponent(location.hash.slice(1))}`;
const complain = message => { $($("table").hidden ? "start-error" : "error").textContent = message };

// An error has a status if it is the server's own refusal, and none if the server was not reached.
async function ask(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body && post).catch(() => { throw new Error(OFFLINE) });
  const answer = await response.json().catch(() => { throw new Error(OFFLINE) });
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}

function show(answer) {
  const since = state?.view.ply ?? 0, hadFocus = $("table").contains(document.activeElement);
  if (answer.view.ply <= since) return;  // A later answer overtook it.
  const news = answer.log.filter((_, at) => answer.events[at].ply > since);
  for (const line of news) $("log").prepend(make("li", {}, line));
  draw(state = answer);
  if (hadFocus) keepFocus();
}

// If the control that had the focus is gone, it waits on the prompt for the next thing to do.
function keepFocus() {
  const focused = document.activeElement;
  if (focused !== document.body && focused !== $("prompt") && focused.checkVisibility()) return;
  const controls = document.querySelectorAll("#turn :is(select, button), .choosing .card:not(.refused)");
  ([...controls].find(control => control.checkVisibility()) ?? $("prompt")).focus({ preventScroll: true });
}

// Catches up with the game, and then follows the bots until it is the player's turn.
async function follow(isBehind) {
  const mine = ++visit;
  while (mine === visit && (isBehind || state.bots_to_move)) {
    try {
      const pause = state?.view.last_trick ? 2 * PAUSE : PAUSE;
      const answer = await (isBehind ? ask(gamePath()) : ask(`${gamePath()}/moves`, { ply: state.view.ply, pause }));
      if (mine !== visit) return;
      if (!state) sitDown(answer);
      if ($("error").textContent === OFFLINE || !isBehind) complain("");
      isBehind = false;
      show(answer);
    } catch (error) {
      if (mine !== visit) return;
      if (error.status) showForm(true);
      complain(error.message);
      if (error.status) return;
      isBehind = true;
      await new Promise(wake => setTimeout(wake, RETRY));
    }
  }
}

async function send(move) {
  if (isSending || performance.now() - clickedAt < ONE_CLICK) return;
  const path = gamePath();
  [isSending, $("table").ariaBusy] = [true, "true"];
  clickedAt = performance.now();
  try {
    const answer = await ask(`${path}/moves`, { ply: state.view.ply, ...move });
    if (path !== gamePath()) return;
    complain("");
    show(answer);
    follow(false);
  } catch (error) {
    complain(error.message);
    if (error.status === 422) clickedAt = -Infinity;  // It was refused, so nothing has moved.
    else follow(true);
  } finally {
    isSending = false;
    setTimeout(() => { $("table").ariaBusy = "false" }, clickedAt + ONE_CLICK + 5 - performance.now());
  }
}

async function hint() {
  const asked = state;
  $("meaning").textContent = "Thinking…";
  const [best] = await ask(`${gamePath()}/hint`).catch(error => { draw(state); throw error });
  if (state !== asked) return;
  if (best.action.text in state.said.choices) drawCall(state, best.action);
  $("hand").querySelector(`[value="${best.action.card}"]`)?.classList.add("hinted");
  const points = best.points.toFixed(1).replace(/^\d/, "+$&");
  $("meaning").textContent = `Hint: ${said(best.action)}. It is worth about ${points} points to your lead, with any chance to end the game.`;
}

async function review() {
  $("verdict").textContent = "Solving…";
  $("slips").replaceChildren();
  $("all-hands").hidden = true;
  $("review").showModal();
  const found = await ask(`${gamePath()}/review`).catch(error => { $("review").close(); throw error });
  $("verdict").textContent = found.verdict;
  $("slips").replaceChildren(...found.slips.map(slip => make("li", {}, slip.message)));
  const alt = found.cards.dealt.map((hand, seat) => `${state.view.names[seat]}: ${hand.join(" ")}`).join(". ");
  Object.assign($("all-hands"), { src: `data:image/svg+xml,${encodeURIComponent(found.picture)}`, alt, hidden: false });
}

function showForm(isShown) {
  [$("start").hidden, $("table").hidden, $("resume").hidden] = [!isShown, isShown, !state];
  $("start-error").textContent = "";
  scrollTo(0, 0);
}

function sitDown({ view, bots }) {
  [$("name").value, $("variant").value, $("bots").value] = [view.names[view.seat], view.variant.name, bots];
  $("rules").href = `${gamePath()}/rules`;
  $("log").replaceChildren();
  showForm(false);
  complain("");
  $("prompt").focus({ preventScroll: true });
}

function arrive() {
  [state, visit] = [undefined, visit + 1];
  $("review").close();
  showForm(true);
  if (location.hash) follow(true);
}

const reporting = task => () => task().catch(error => complain(error.message));

$("hand").onclick = ({ target }) => {
  const card = target.closest(".card")?.value, { legal_actions } = state.view;
  // A card that is not allowed is sent too, so that the library can say why not.
  if (card) send({ action: `${legal_actions.find(action => action.card)?.type ?? "play"} ${card}` });
};
$("call").onchange = () => drawCall(state);
$("call").onsubmit = event => { event.preventDefault(); send({ action: drawCall(state).text }) };
$("pass").onclick = () => send({ action: "pass" });
$("next").onclick = () => send(state.view.legal_actions.length ? { action: "deal" } : {});
$("claim").onclick = () => send({ ruling: "claim" });
$("concede").onclick = () => confirm("Give up the rest of the tricks?") && send({ ruling: "concede" });
$("hint").onclick = reporting(hint);
$("show-hands").onclick = reporting(review);
$("new-game").onclick = () => { showForm(true); $("name").focus() };
$("resume").onclick = () => { showForm(false); $("new-game").focus() };
$("start").onsubmit = event => {
  event.preventDefault();
  if (state && !state.view.is_over && !confirm("Leave the game in progress?")) return;
  ask("games", { variant: $("variant").value, name: $("name").value, bots: $("bots").value })
    .then(game => { location.hash = game.id }, error => complain(error.message));
};
onhashchange = arrive;
onfocus = () => state && !state.bots_to_move && follow(true);  // Another tab may have played on.

$("variant").append(...(await ask("variants")).map(name => new Option(name)));
arrive();
