"""A card table in the browser, against bots: run `make table`, and open the address it prints.

The server holds the game. The browser gets only its seat's view and events, and sends back the
text of one of the view's legal actions, so the page needs to know no rule.
"""

import secrets
import sys
from pathlib import Path
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Route

from bideuchre import BidEuchreError, Game, Phase, load_variant, presets
from bideuchre.bots import HeuristicBot

SEAT = 0
BOT = HeuristicBot()
BOT_NAMES = [f"{name} (bot)" for name in ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus")]
HOUSE_RULES = sorted(Path(__file__).parents[1].glob("variants/*.toml"))
VARIANTS = {variant.name: variant for variant in (*presets.ALL, *map(load_variant, HOUSE_RULES))}
MOST_GAMES = 100
games: dict[str, Game] = {}


async def page(request: Request) -> Response:
    return FileResponse(Path(__file__).with_name("index.html"))


async def variants(request: Request) -> Response:
    return JSONResponse(list(VARIANTS))


async def new_game(request: Request) -> Response:
    body = await read_body(request)
    variant = VARIANTS.get(name := str(body.get("variant"))) or presets.get(name)
    game = Game(variant, names=[body.get("name", ""), *BOT_NAMES[: variant.players - 1]])
    # Whoever knows the id holds the seat, so it must not be guessable.
    game_id = secrets.token_urlsafe()
    games[game_id] = game.apply("deal")
    if len(games) > MOST_GAMES:
        del games[next(iter(games))]
    return JSONResponse({"id": game_id})


async def look(request: Request) -> Response:
    return seen(find(request), since=0)


async def move(request: Request) -> Response:
    """The player's action or, with none, the next move by the bots."""
    body = await read_body(request)
    game = find(request)  # Nothing is awaited from here on, so two clicks cannot interleave.
    if body.get("ply") != game.ply:
        raise HTTPException(409, "The table has moved on since that click.")
    if "action" in body:
        after = game.apply(body["action"], seat=SEAT)
    elif game.to_act not in (SEAT, None):
        after = game.apply(BOT.choose(game.view(game.to_act)))
    else:
        raise HTTPException(409, "It is no bot's turn.")
    games[request.path_params["id"]] = after
    return seen(after, since=game.ply)


def seen(game: Game, since: int) -> Response:
    return JSONResponse(
        {
            "view": game.view(SEAT).to_dict(),
            "events": [event.to_dict() for event in game.events(SEAT, since=since)],
            # Between deals the bots wait, so that the player can read the score.
            "bots_to_move": game.to_act not in (SEAT, None) and game.phase is not Phase.DEAL,
        }
    )


def find(request: Request) -> Game:
    if game := games.get(request.path_params["id"]):
        return game
    raise HTTPException(404, "There is no such game. Start a new one.")


async def read_body(request: Request) -> dict[str, Any]:
    # Another site's page cannot send this type without our leave.
    if request.headers.get("content-type") != "application/json":
        raise HTTPException(415, "Send JSON.")
    try:
        body = await request.json()
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "Send a JSON object.")
    return body


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"message": error.detail}, error.status_code)
    return JSONResponse({"message": str(error)}, 422)


app = Starlette(
    routes=[
        Route("/", page),
        Route("/variants", variants),
        Route("/games", new_game, methods=["POST"]),
        Route("/games/{id}", look),
        Route("/games/{id}/moves", move, methods=["POST"]),
    ],
    middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    exception_handlers={HTTPException: refuse, BidEuchreError: refuse},
)

if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]) if sys.argv[1:] else 8000)
