"""A card table in the browser, against bots: run `make table`, and open the address it prints.

The server holds the game. The browser gets only its seat's view, with the library's own words for
it, and sends back the text of an action. So the page needs to know no rule.
"""

import asyncio
import json
import secrets
import sys
import time
from pathlib import Path
from typing import Any

import uvicorn
from attrs import Factory, define
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from bideuchre import (
    BidEuchreError,
    Game,
    InvalidDeal,
    Phase,
    Variant,
    analyse,
    load_variant,
    presets,
    rules_page,
    solver,
    svg,
)
from bideuchre.bots import Bot, HeuristicBot, SearchBot
from bideuchre.events import DealScored, Event

HERE = Path(__file__).parent
JSON = "application/json"
SEAT = 0
BOTS: dict[str, Bot] = {"heuristic": HeuristicBot(), "search": SearchBot()}
BOT_NAMES = [f"{name} (bot)" for name in ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus")]
HOUSE_RULES = sorted(HERE.parent.glob("variants/*.toml"))
GAMES = (*presets.ALL, *presets.PUBLISHED.values(), *map(load_variant, HOUSE_RULES))
VARIANTS = {variant.name: variant for variant in GAMES}
RULINGS = {"claim": Game.claim, "concede": Game.concede}
MOST_GAMES, LONGEST_PAUSE, LONGEST_NAME, LARGEST_BODY = 100, 5, 40, 4096
MOST_WORK = 50_000_000 if solver.COMPILED else 300_000  # Some seconds, for a review.


@define
class Table:
    game: Game
    bots: str
    moved_at: float = 0
    thinking: asyncio.Lock = Factory(asyncio.Lock)

    def move_to(self, game: Game) -> None:
        self.game, self.moved_at = game, time.monotonic()


tables: dict[str, Table] = {}


async def page(request: Request) -> Response:
    return FileResponse(HERE / "static" / "index.html")


async def variants(request: Request) -> Response:
    return answer([*VARIANTS])


async def descriptions(request: Request) -> Response:
    return answer({name: describe(variant) for name, variant in VARIANTS.items()})


def describe(variant: Variant) -> str:
    sides = f"in {variant.teams} teams" if variant.teams < variant.players else "with no partners"
    kitty = f" and a kitty of {variant.kitty_size}" if variant.kitty_size else ""
    specials = ", ".join(bid.name for bid in variant.special_bids) or "none"
    ending = f"{variant.deal_limit} deals" if variant.deal_limit else f"to {variant.target}"
    return (
        f"{variant.players} players {sides}. Hands of {variant.hand_size}{kitty}, from "
        f"{variant.deck_size} cards. Special bids: {specials}. A game is {ending}."
    )


async def card(request: Request) -> Response:
    picture = svg.card(request.path_params["card"])
    return Response(picture, headers={"cache-control": "max-age=3600"}, media_type="image/svg+xml")


async def new_game(request: Request) -> Response:
    body = await read_body(request)
    variant = VARIANTS.get(name := str(body.get("variant"))) or presets.get(name)
    if (bots := str(body.get("bots", "heuristic"))) not in BOTS:
        raise HTTPException(422, f"The bots are {' or '.join(BOTS)}.")
    if len(str(player := body.get("name", ""))) > LONGEST_NAME:
        raise HTTPException(422, f"A name has at most {LONGEST_NAME} letters.")
    game = Game(variant, names=[player, *BOT_NAMES[: variant.players - 1]])
    # Whoever knows the id holds the seat, so it must not be guessable.
    game_id = secrets.token_urlsafe()
    tables[game_id] = Table(game.apply("deal"), bots)
    if len(tables) > MOST_GAMES:
        del tables[next(iter(tables))]
    return answer({"id": game_id})


async def look(request: Request) -> Response:
    return seen(find(request), since=0)


async def move(request: Request) -> Response:
    """Make the player's move. If the body has none, answer once a bot has moved after `ply`."""
    body, table = await read_body(request), find(request)
    game, ply = table.game, body.get("ply")
    if type(ply) is not int:
        raise HTTPException(422, "Send the ply of the view that you have, as a whole number.")
    if not 0 <= ply <= game.ply:
        raise HTTPException(409, "The table has had no such ply.")
    if not body.keys() & {"action", "actions", "ruling"}:
        await let_a_bot_move(table, ply, body.get("pause", 0))
    else:  # Nothing is awaited here, so two clicks cannot interleave.
        table.move_to(after_the_players_move(game, ply, body))
    return seen(table, since=ply)


def after_the_players_move(game: Game, ply: int, body: dict[str, Any]) -> Game:
    actions = [body["action"]] if "action" in body else body.get("actions")
    # The bots may play on while the player confirms a concession.
    may_be_late = actions is None and body.get("ruling") == "concede"
    if ply != game.ply and not (may_be_late and only_bots_have_played(game, since=ply)):
        raise HTTPException(409, "The table has moved on since that click.")
    if isinstance(actions, list):
        for action in actions:  # If one is refused, the table keeps the game as it was.
            game = game.apply(action, seat=SEAT)
        return game
    if rule := RULINGS.get(str(body.get("ruling"))):
        return rule(game, SEAT)
    raise HTTPException(422, f"Actions are a list, and a ruling is {' or '.join(RULINGS)}.")


def only_bots_have_played(game: Game, since: int) -> bool:
    states = map(game.at, range(since, game.ply))
    return all(state.phase is Phase.PLAY and state.to_act != SEAT for state in states)


async def let_a_bot_move(table: Table, ply: int, pause: Any) -> None:
    """However many tabs ask, the move is made once, and `pause` seconds after the last."""
    if type(pause) not in (int, float) or not 0 <= pause <= LONGEST_PAUSE:
        raise HTTPException(422, f"A pause is from 0 to {LONGEST_PAUSE} seconds.")
    async with table.thinking:
        if (game := table.game).ply > ply:
            return
        if game.to_act in (SEAT, None):
            raise HTTPException(409, "It is no bot's turn.")
        # In a thread, so that the other games go on while it thinks.
        action = await asyncio.to_thread(BOTS[table.bots].choose, game.view(game.to_act))
        await asyncio.sleep(table.moved_at + pause - time.monotonic())
        if table.game is game:  # The player may have conceded meanwhile.
            table.move_to(game.apply(action))


# The next three are not async, so Starlette runs each in a thread.


def hint(request: Request) -> Response:
    """The best action. Where several cards must go, it is the best action for each in turn."""
    game, bot = find(request).game, SearchBot()
    best, *others = bot.rank(view := game.view(SEAT))
    actions, labels = [best.action], view.explain().labels
    said = [best.describe(labels=labels), *(h.describe(best, labels=labels) for h in others[:1])]
    for _ in range(1, view.cards_to_move):
        game = game.apply(actions[-1])
        actions.append(bot.choose(game.view(SEAT)))
        said[len(actions) - 1 :] = [f"Then {actions[-1]}."]
    return answer({"actions": [action.to_dict() for action in actions], "said": " ".join(said)})


def review(request: Request) -> Response:
    game = find(request).game
    cards = game.reveal()  # It refuses while the deal is in play, so that nothing is given away.
    assert game.deal
    shown = {"cards": cards.to_dict(), "picture": svg.deal(game.deal)}
    try:
        return answer(shown | analyse(game.deal, max_work=MOST_WORK).to_dict())
    except solver.TooMuchWork:
        verdict = "This deal would take too long to solve."
    except InvalidDeal as error:  # The solver does not know house rules that change the play.
        verdict = str(error)
    return answer(shown | {"verdict": verdict, "slips": []})


def rules(request: Request) -> Response:
    return HTMLResponse(rules_page(find(request).game.variant))


def seen(table: Table, since: int) -> Response:
    game = table.game
    view, events = game.view(SEAT), game.events(SEAT, since=since)
    return answer(
        {
            "view": view.to_dict(),
            "said": view.explain().to_dict(),
            "sheet": game.sheet.as_table(),
            "events": [event.to_dict() for event in events],
            "log": [told(game, event) for event in events],
            "bots": table.bots,
            # Between deals the bots wait, so that the player can read the score.
            "bots_to_move": game.to_act not in (SEAT, None) and game.phase is not Phase.DEAL,
        }
    )


def told(game: Game, event: Event) -> str:
    if isinstance(event, DealScored):  # Its own sentence names no player.
        return game.at(event.ply).view(SEAT).explain().result
    return event.describe(game.names)


def find(request: Request) -> Table:
    if table := tables.get(request.path_params["id"]):
        return table
    raise HTTPException(404, "There is no such game. Start a new one.")


async def read_body(request: Request) -> dict[str, Any]:
    # A page of another site cannot send this type, so it cannot make moves for the player.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != JSON:
        raise HTTPException(415, "Send JSON.")
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > LARGEST_BODY:
            raise HTTPException(413, f"Send at most {LARGEST_BODY} bytes.")
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "Send a JSON object.")
    return body


def answer(data: object, status: int = 200, headers: Any = None) -> Response:
    """`json` writes ASCII, so it can send back any text that it could read."""
    return Response(json.dumps(data), status, headers, JSON)


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return answer({"message": error.detail}, error.status_code, error.headers)
    return answer({"message": str(error)}, 422)


app = Starlette(
    routes=[
        Route("/", page),
        Mount("/static", StaticFiles(directory=HERE / "static")),
        Route("/cards/{card}.svg", card),
        Route("/variants", variants),
        Route("/descriptions", descriptions),
        Route("/games", new_game, methods=["POST"]),
        Route("/games/{id}", look),
        Route("/games/{id}/moves", move, methods=["POST"]),
        Route("/games/{id}/hint", hint),
        Route("/games/{id}/review", review),
        Route("/games/{id}/rules", rules),
    ],
    middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    exception_handlers={HTTPException: refuse, BidEuchreError: refuse},
)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]) if sys.argv[1:] else 8000)
