// Talks to the server, and turns clicks into moves. The game's id is the address's fragment.

import { $, draw, drawCall, drawMarks, make, markedCards } from "./draw.js";
import { ignoreEchoes, once } from "./meant.js";

const PAUSE = Number(new URLSearchParams(location.search).get("pause") ?? 700) / 1000;
const RETRY = 1000;
const OFFLINE = "The server cannot be reached.";
let state, visit = 0, isLeavingTheForm = false;
// The ply on show when the mouse button went down. The page may be redrawn before it comes up.
let aimedAt;

const pathOf = id => `games/${encodeURIComponent(id)}`;
const gamePath = () => pathOf(location.hash.slice(1));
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
  if (news.length) $("log").scrollTop = 0;
  draw(state = answer);
  if (hadFocus) keepFocus();
}

// If the control that had the focus is gone, the focus goes to the next thing to do.
function keepFocus() {
  const focused = document.activeElement;
  const isShown = control => control.offsetParent && !control.disabled && !control.closest("[inert]");
  if (focused !== document.body && focused !== $("prompt") && isShown(focused)) return;
  const controls = document.querySelectorAll("#turn :is(select, button), .choosing .card:not(.refused)");
  ([...controls].find(isShown) ?? $("prompt")).focus({ preventScroll: true });
}

// Catches up with the game, and then follows the bots until it is the player's turn.
async function follow(isBehind) {
  const mine = ++visit;
  while (mine === visit && (isBehind || state.bots_to_move)) {
    try {
      const pause = state?.view.last_trick ? 2 * PAUSE : PAUSE;
      const answer = await (isBehind ? ask(gamePath()) : ask(`${gamePath()}/moves`, { ply: state.view.ply, pause }));
      if (mine !== visit) return;
      if (!state) sitDown();
      if ($("error").textContent.startsWith(OFFLINE) || !isBehind) complain("");
      isBehind = false;
      show(answer);
    } catch (error) {
      if (mine !== visit) return;
      if (error.status) return showForm(error.message);
      complain(`${error.message} Trying again…`);
      isBehind = true;
      await new Promise(wake => setTimeout(wake, RETRY));
    }
  }
}

const send = move => once(async () => {
  const path = gamePath(), ply = aimedAt ?? state.view.ply;
  try {
    const answer = await ask(`${path}/moves`, { ply, ...move });
    if (path !== gamePath()) return;
    complain("");
    show(answer);
    follow(false);
  } catch (error) {
    complain(error.message);
    if (error.status === 422) return "nothing changed";
    follow(true);
  }
});

function chooseCard(button, isByKeyboard) {
  const { view, said } = state;
  if (said.result) {
    complain("This deal is over.");
  } else if (view.cards_to_move) {
    button.ariaPressed = String(button.ariaPressed !== "true");
    drawMarks(view);
    if (isByKeyboard && !$("confirm").disabled) {
      $("confirm").focus();
      ignoreEchoes();
    }
  } else {  // A card that is not allowed is sent too, so that the library can say why not.
    send({ action: `play ${button.value}` });
  }
}

async function hint() {
  const asked = state;
  $("advice").textContent = "Thinking…";
  const best = await ask(`${gamePath()}/hint`).finally(() => { $("advice").textContent = "" });
  if (state !== asked) return;
  if (best.actions[0].text in state.said.choices) drawCall(state, best.actions[0]);
  const left = best.actions.map((action) => action.card);
  for (const button of $("hand").children) {
    const at = left.indexOf(button.value);
    button.classList.toggle("hinted", at >= 0);
    if (at >= 0) left.splice(at, 1);
  }
  $("advice").textContent = best.said;
}

async function review() {
  $("verdict").textContent = "Solving…";
  for (const id of ["slips", "moved"]) $(id).replaceChildren();
  $("all-hands").hidden = true;
  $("review").showModal();
  ignoreEchoes();
  const asked = state, found = await ask(`${gamePath()}/review`).catch(error => error);
  if (state !== asked) return;  // The player has closed it and gone on.
  if (found instanceof Error) return void ($("verdict").textContent = found.message);
  const { names, contract } = state.view, { dealt, kitty, discards, gifts } = found.cards, maker = names[contract.maker];
  $("verdict").textContent = found.verdict;
  $("slips").replaceChildren(...found.slips.map(slip => make("li", {}, slip.message)));
  $("moved").textContent = [
    "The picture shows the hands as they were dealt.",
    kitty.length && `${maker} took the kitty: ${kitty.join(" ")}.`,
    ...gifts.map(({ seat, card }) => `${names[seat]} gave ${maker} ${card}.`),
    discards.length && `${maker} discarded ${discards.join(" ")}.`,
  ].filter(Boolean).join(" ");
  const alt = dealt.map((hand, seat) => `${names[seat]}: ${hand.join(" ")}`).join(". ");
  Object.assign($("all-hands"), { src: `data:image/svg+xml,${encodeURIComponent(found.picture)}`, alt, hidden: false });
}

// The game that this tab last sat at, if the server still has it.
async function lastGame() {
  if (!sessionStorage.game) return null;
  return ask(pathOf(sessionStorage.game)).catch(error => { if (error.status) return null; throw error });
}

async function showForm(message = "") {
  [state, visit] = [undefined, visit + 1];
  const mine = visit, last = await lastGame().catch(error => { message = error.message });
  if (mine !== visit) return;
  $("start").reset();
  if (last) [$("name").value, $("variant").value, $("bots").value] = [last.view.names[last.view.seat], last.view.variant.name, last.bots];
  $("variant").onchange();
  [$("start").hidden, $("table").hidden, $("resume").hidden] = [false, true, !last];
  ignoreEchoes();
  complain(message);
  $("name").focus();
}

async function startGame() {
  const last = await lastGame();
  if (last && !last.view.is_over && !confirm("Leave the game in progress?")) return;
  const { id } = await ask("games", { variant: $("variant").value, name: $("name").value, bots: $("bots").value });
  if (last) sessionStorage[`left #${sessionStorage.game}`] = true;
  sessionStorage.game = id;
  leaveTheForm();
}

// The tab's history has one entry for the table, whichever game is at it, and one above that while
// the form is open, so Back closes the form. Opening the site's address again adds more entries, and
// one that names an abandoned game leads to the current game instead.
function openTheForm() {
  history.pushState("over the table", "", location.pathname + location.search);
  arrive();
}

function leaveTheForm() {
  isLeavingTheForm = true;
  if (history.state) history.back();
  else arrive();
}

function sitDown() {
  sessionStorage.game = location.hash.slice(1);
  $("rules").href = `${gamePath()}/rules`;
  $("log").replaceChildren();
  [$("start").hidden, $("table").hidden, $("table").inert] = [true, false, false];
  ignoreEchoes();
  complain("");
  scrollTo(0, 0);
  $("prompt").focus({ preventScroll: true });
}

function arrive() {
  $("review").close();
  $("table").inert = true;  // Until the game that it is to show has come.
  if (isLeavingTheForm || sessionStorage[`left ${location.hash}`]) history.replaceState(null, "", `#${sessionStorage.game}`);
  isLeavingTheForm = false;
  if (!location.hash) return showForm();
  state = undefined;
  follow(true);
}

const reporting = task => () => task().catch(error => complain(error.message));

addEventListener("pointerdown", () => { aimedAt = state?.view.ply }, true);
addEventListener("keydown", () => { aimedAt = undefined }, true);
addEventListener("click", () => setTimeout(() => { aimedAt = undefined }));
$("hand").onclick = ({ target, detail }) => target.closest(".card") && chooseCard(target.closest(".card"), detail === 0);
$("hand").onkeydown = event => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key], cards = [...$("hand").children];
  if (step) cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
};
$("confirm").onclick = () => send({ actions: markedCards().map(card => `${state.view.phase} ${card}`) });
$("call").onchange = () => drawCall(state);
$("call").onsubmit = event => { event.preventDefault(); send({ action: drawCall(state).text }) };
$("answers").onclick = ({ target }) => target.value && send({ action: target.value });
$("pass").onclick = () => send({ action: "pass" });
$("next").onclick = () => send(state.view.legal_actions.length ? { action: "deal" } : {});
$("claim").onclick = () => send({ ruling: "claim" });
$("concede").onclick = () => confirm(`${state.said.concede} Concede?`) && send({ ruling: "concede" });
$("hint").onclick = reporting(hint);
$("show-hands").onclick = reporting(review);
$("new-game").onclick = $("again").onclick = openTheForm;
$("resume").onclick = leaveTheForm;
$("review").onclose = ignoreEchoes;
$("start").onsubmit = event => { event.preventDefault(); once(reporting(startGame)) };
onfocus = () => state && !state.bots_to_move && follow(true);  // Another window may have played on.

const about = await ask("descriptions");
$("variant").append(...Object.keys(about).map(name => new Option(name)));
$("variant").onchange = () => { $("about").textContent = about[$("variant").value] ?? "" };
onpopstate = arrive;
onpageshow = ({ persisted }) => persisted && arrive();
arrive();
