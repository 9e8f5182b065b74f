// Turns what the server sent into the page. Every rule and every sentence about one comes from there.

export const $ = id => document.getElementById(id);

const RANKS = { J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

// Strings only ever become text nodes, so a name cannot become markup.
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function spoken(card) {
  const rank = card.slice(0, -1);
  return card === "Joker" ? card : `${RANKS[rank] ?? rank} of ${SUITS[card.at(-1)]}`;
}

const picture = (card, alt) => make("img", { src: `cards/${card}.svg`, alt });
const teamName = (view, team) => view.names.filter((_, seat) => view.seat_teams[seat] === team).join(" & ");
const heightOf = action => action.special ?? String(action.tricks ?? "");
const isSittingOut = view => view.phase === "play" && view.sitting_out.includes(view.seat);
export const markedCards = () => [...$("hand").querySelectorAll("[aria-pressed=true]")].map(card => card.value);

function rows(heading, body) {
  const row = (tag, cells) => make("tr", {}, ...cells.map(cell => make(tag, {}, cell)));
  return [make("thead", {}, row("th", heading)), make("tbody", {}, ...body.map(cells => row("td", cells)))];
}

export function draw(state) {
  const { view, said } = state, between = Boolean(said.result);
  Object.assign($("table").dataset, { ply: view.ply, phase: view.phase, mine: !state.bots_to_move });
  $("took").textContent = view.last_trick ? `${view.names[view.last_trick.winner]} took the trick.` : "";
  $("title").textContent = `${view.variant.name}, deal ${view.deal_number}`;
  $("contract").textContent = said.contract;
  $("prompt").textContent = view.is_over ? `${said.result} ${said.task}` : said.result || said.task;
  $("meaning").textContent = between ? (view.is_over ? "" : said.goal) : said.claim || (view.contract ? said.terms : "");
  $("advice").textContent = "";
  $("goal").textContent = said.goal;
  const target = view.variant.target;
  $("scores").replaceChildren(...rows(
    ["Side", "Tricks", Number.isInteger(target) ? `Score, to ${target}` : "Score"],
    view.scores.map((score, team) => [teamName(view, team), view.tricks_won[team], score]),
  ));
  drawSeats(view);
  drawSheets(state, between);
  // After the kitty, the trump that was bid is offered first.
  drawCall(state, view.legal_actions.find(action => action.type === "trump" && action.trump === view.contract.trump));
  drawAnswers(state);
  drawHand(view);
  drawMarks(view);
  $("between").hidden = !between;
  $("next").hidden = view.is_over;
  $("again").hidden = !view.is_over;
  $("show-hands").hidden = !view.score;
  $("hint").hidden = between || isSittingOut(view);
  $("claim").hidden = !view.can_claim;
  $("concede").hidden = !view.can_concede || view.can_claim;
  $("hand").classList.toggle("choosing", view.legal_actions.some(action => action.card));
  $("hand").inert = isSittingOut(view);
}

function drawSeats(view) {
  function placed(element, seat, className) {
    const angle = 2 * Math.PI * (seat - view.seat) / view.names.length;
    const column = (seat - view.seat + view.names.length - 1) % view.names.length + 1;
    element.style.cssText = `--x: ${-Math.sin(angle).toFixed(3)}; --y: ${Math.cos(angle).toFixed(3)}; --column: ${column}`;
    return Object.assign(element, { className });
  }
  const seats = view.names.map((name, seat) => {
    const call = !view.contract && view.calls.findLast(call => call.seat === seat);
    const notes = [
      seat === view.dealer && "dealer",
      seat === view.contract?.maker && "maker",
      view.sitting_out.includes(seat) && "sits out",
      call && call.action.text,
    ];
    const label = make("div", {}, make("b", {}, name), make("small", {}, notes.filter(Boolean).join(" · ")));
    return placed(label, seat, seat === view.to_act && view.phase !== "deal" ? "seat turn" : "seat");
  });
  const trick = view.last_trick ?? view.trick;
  const plays = (trick?.plays ?? []).map(({ seat, card }) =>
    placed(picture(card, `${view.names[seat]}: ${spoken(card)}`), seat, seat === trick.winner ? "played best" : "played"));
  $("seats").replaceChildren(...seats, ...plays);
  $("seats").className = view.names.length > 4 ? "crowded" : "";
}

// The score sheet is in the notes. Between deals it is also shown on the felt.
function drawSheets({ view, sheet }, between) {
  const [heading, ...deals] = sheet.map(row => row.slice(1));
  for (const place of [$("sheet"), $("ending")]) place.replaceChildren(make("table", {}, ...rows(heading, deals)));
  if (view.is_over) $("ending").prepend(make("p", { id: "winner" }, headline(view)));
  $("ending").hidden = !between;
  $("sheet").scrollTop = $("ending").scrollTop = 0;  // They scroll from the bottom, where the last deal is.
}

function headline(view) {
  if (view.winning_team === null) return "The game is a draw.";
  return view.winning_team === view.seat_teams[view.seat] ? "You won the game!" : "You lost the game.";
}

// The lists are filled again but never replaced, so they keep the focus.
function fill(select, values) {
  const chosen = select.value, distinct = [...new Set(values)].filter(Boolean);
  if (String(distinct) !== String([...select.options].map(option => option.value))) {
    select.replaceChildren(...distinct.map(value => new Option(value, value, false, value === chosen)));
  }
  select.hidden = !distinct.length;
}

// Fills the lists of bids and trumps, and returns the call that they now show.
export function drawCall({ view, said: { choices } }, wanted) {
  const calls = view.legal_actions.filter(action => action.type === "bid" || action.type === "trump");
  fill($("height"), calls.map(heightOf));
  if (wanted) $("height").value = heightOf(wanted);
  const ofHeight = calls.filter(call => heightOf(call) === $("height").value);
  fill($("trump"), ofHeight.map(call => call.trump));
  if (wanted?.trump) $("trump").value = wanted.trump;
  const call = ofHeight.find(call => (call.trump ?? "") === $("trump").value);
  $("pass").hidden = !view.legal_actions.some(action => action.type === "pass");
  $("say").hidden = !call;
  $("call").hidden = !call && $("pass").hidden;
  if (call) {
    const verb = call.type === "bid" ? "Bid" : call.trump === view.contract.trump ? "Keep" : "Name";
    $("say").textContent = `${verb} ${call.text.replace(/^(bid|trump) /, "")}`;
    $("meaning").textContent = choices[call.text];
  }
  return call;
}

// A button for each answer to an offer, in the library's words.
function drawAnswers({ said: { choices, labels } }) {
  const answers = Object.entries(labels);
  $("answers").replaceChildren(...answers.map(([value, label]) => make("button", { value }, label)));
  if (answers.length) $("meaning").textContent = answers.map(([value, label]) => `${label}: ${choices[value]}`).join("\n");
}

function drawHand(view) {
  const legal = view.legal_actions.map(action => action.card).filter(Boolean);
  const fresh = view.tricks.length ? [] : [...view.kitty, ...view.received];
  for (const card of [...view.discarded, ...view.given]) takeFrom(fresh, card);
  const focused = [...$("hand").children].indexOf(document.activeElement);
  const cards = view.hand.map(card => {
    const isNew = takeFrom(fresh, card), isRefused = legal.length > 0 && !legal.includes(card);
    const label = spoken(card) + (isNew ? ", new" : "") + (isRefused ? ", not allowed now" : "");
    const className = "card" + (isNew ? " new" : "") + (isRefused ? " refused" : "");
    const ariaPressed = view.cards_to_move ? "false" : null;
    return make("button", { className, value: card, ariaPressed }, picture(card, label));
  });
  $("hand").replaceChildren(...cards);
  if (focused < 0) return;
  // The focus stays in the hand, on the nearest card that may be played.
  const distance = card => Math.abs(cards.indexOf(card) - focused);
  const allowed = cards.filter(card => !card.matches(".refused"));
  allowed.sort((a, b) => distance(a) - distance(b))[0]?.focus({ preventScroll: true });
}

// Cards to discard or give are marked first, and then they all go together.
export function drawMarks(view) {
  const wanted = view.cards_to_move, marked = markedCards().length;
  const verb = view.phase === "give" ? "Give" : "Discard";
  $("choosing").hidden = !wanted;
  $("confirm").disabled = marked !== wanted;
  $("confirm").textContent = marked === wanted ? `${verb} the marked ${wanted > 1 ? "cards" : "card"}` : `${marked} of ${wanted} marked`;
}

function takeFrom(cards, card) {
  const at = cards.indexOf(card);
  return at >= 0 && cards.splice(at, 1).length > 0;
}
