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

export function spoken(card) {
  const rank = card.slice(0, -1);
  return card === "Joker" ? card : `${RANKS[rank] ?? rank} of ${SUITS[card.at(-1)]}`;
}

const picture = (card, alt) => make("img", { src: `cards/${card}.svg`, alt });
const teamName = (view, team) => view.names.filter((_, seat) => view.seat_teams[seat] === team).join(" & ");
const heightOf = action => action.special ?? String(action.tricks ?? "");
export const said = action => action.card ? spoken(action.card) : action.text.replace(/^(bid|trump) /, "");

function rows(heading, body) {
  const row = (tag, cells) => make("tr", {}, ...cells.map(cell => make(tag, {}, cell)));
  return [make("thead", {}, row("th", heading)), make("tbody", {}, ...body.map(cells => row("td", cells)))];
}

export function draw(state) {
  const { view, said } = state, between = Boolean(said.result);
  Object.assign($("table").dataset, { ply: view.ply, phase: view.phase, mine: !state.bots_to_move });
  $("title").textContent = `${view.variant.name}, deal ${view.deal_number}`;
  $("contract").textContent = said.contract;
  $("prompt").textContent = view.is_over ? `${said.result} ${said.task}` : said.result || said.task;
  $("meaning").textContent = between ? (view.is_over ? "" : said.goal) : said.terms;
  $("goal").textContent = said.goal;
  const target = view.variant.target;
  $("scores").replaceChildren(...rows(
    ["Side", "Tricks", Number.isInteger(target) ? `Score, to ${target}` : "Score"],
    view.scores.map((score, team) => [teamName(view, team), view.tricks_won[team], score]),
  ));
  drawSeats(view);
  drawSheets(state, between);
  drawCall(state);
  drawHand(view);
  $("between").hidden = !between;
  $("next").hidden = view.is_over;
  $("show-hands").hidden = !view.score;
  $("hint").hidden = between;
  $("claim").hidden = !view.can_claim;
  $("concede").hidden = !view.can_concede;
  $("hand").classList.toggle("choosing", view.legal_actions.some(action => action.card));
}

function drawSeats(view) {
  function placed(element, seat, className) {
    const angle = 2 * Math.PI * (seat - view.seat) / view.names.length;
    element.style.cssText = `--x: ${-Math.sin(angle).toFixed(3)}; --y: ${Math.cos(angle).toFixed(3)}`;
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
    return placed(label, seat, seat === view.to_act ? "seat turn" : "seat");
  });
  const trick = view.last_trick ?? view.trick;
  const plays = (trick?.plays ?? []).map(({ seat, card }) =>
    placed(picture(card, `${view.names[seat]}: ${spoken(card)}`), seat, seat === trick.winner ? "played best" : "played"));
  $("seats").replaceChildren(...seats, ...plays);
}

// One stands in the notes, and between deals another on the felt.
function drawSheets({ view, sheet }, between) {
  const signed = points => points > 0 ? `+${points}` : points;
  for (const place of [$("sheet"), $("ending")]) {
    place.replaceChildren(make("table", {}, ...rows(
      ["Bid", "Took", ...view.scores.map((_, team) => teamName(view, team))],
      sheet.rows.map(row => [
        `${view.names[row.contract.maker]}: ${row.contract.text}`,
        row.tricks_won[row.makers],
        ...row.scores.map((total, team) => `${total} (${signed(row.points[team])})`),
      ]),
    )));
  }
  $("ending").hidden = !between;
  $("ending").scrollTop = $("ending").scrollHeight;
}

// The lists are filled again but never replaced, so they keep the focus.
function fill(select, values) {
  const chosen = select.value, distinct = [...new Set(values)].filter(Boolean);
  if (String(distinct) !== String([...select.options].map(option => option.value))) {
    select.replaceChildren(...distinct.map(value => new Option(value, value, false, value === chosen)));
  }
  select.hidden = !distinct.length;
}

// Gives the bid or the trump that the lists now show.
export function drawCall({ view, said: { choices } }, wanted) {
  const calls = view.legal_actions.filter(action => action.text in choices);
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
    $("say").textContent = `${call.type === "bid" ? "Bid" : "Name"} ${said(call)}`;
    $("meaning").textContent = choices[call.text];
  }
  return call;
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
    return make("button", { className, value: card }, picture(card, label));
  });
  $("hand").replaceChildren(...cards);
  if (focused >= 0) cards[Math.min(focused, cards.length - 1)]?.focus({ preventScroll: true });
}

function takeFrom(cards, card) {
  const at = cards.indexOf(card);
  return at >= 0 && cards.splice(at, 1).length > 0;
}
