import json
import os
import runpy
import shutil
import socket
import threading
from functools import partial
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from bideuchre import Game

APP = Path(__file__).parents[2] / "examples" / "web_table" / "app.py"
NAME = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (path := next(filter(None, found), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def server():
    app = runpy.run_path(str(APP))
    # The same cards each time, with the player to speak first.
    app["new_game"].__globals__["Game"] = partial(Game, seed=1, dealer=3)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        config = uvicorn.Config(app["app"], log_level="error", ws="none")
        running = uvicorn.Server(config)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}", app["games"]
        running.should_exit = True
        thread.join()


@pytest.fixture
def page(browser, server):
    page, errors = browser.new_page(viewport={"width": 1100, "height": 680}), []
    page.on("pageerror", errors.append)
    page.goto(f"{server[0]}/?pause=0")
    yield page
    page.close()
    assert errors == []


def start(page, variant, name="Guest"):
    page.fill("#name", name)
    page.select_option("#variant", variant)
    page.get_by_role("button", name="New game").click()
    page.wait_for_selector("main[data-mine=true]")
    return page.url.partition("#")[2]


def click(page, target):
    """Clicks, and waits until it is the player's turn again."""
    ply = page.get_attribute("main", "data-ply")
    target.click(position={"x": 8, "y": 8})
    page.wait_for_selector(f'main[data-mine=true]:not([data-ply="{ply}"])')


@pytest.mark.parametrize(
    ("variant", "bid", "phases"),
    [
        ("Kitty", "Shooter", {"trump", "discard", "play"}),
        ("Standard", "Alone", {"discard", "play"}),
    ],
    ids=["kitty", "exchange"],
)
def test_a_whole_deal_is_played_by_clicking(page, server, tmp_path, variant, bid, phases):
    game_id, met = start(page, variant), set()
    page.screenshot(path=tmp_path / "auction.png")
    page.get_by_label("Bid", exact=True).select_option(bid)
    click(page, page.get_by_role("button", name="hearts"))
    while (phase := page.get_attribute("main", "data-phase")) != "deal":
        if phase not in met:
            page.screenshot(path=tmp_path / f"{phase}.png")
        met.add(phase)
        click(page, page.locator("#choices button, #hand button:enabled").first)
    game = server[1][game_id]
    assert (met, len(game.deal.tricks)) == (phases, game.variant.hand_size)
    expect(page.locator("#prompt")).to_have_text(game.deal.score.reason)
    click(page, page.get_by_role("button", name="Next deal"))
    expect(page.locator("#title")).to_have_text(f"{variant}, deal 2")


def test_a_name_stays_text(page):
    start(page, "Ontario", NAME)
    expect(page.locator("#seats")).to_contain_text(NAME)
    assert page.locator("img").count() == 0


def test_a_stale_click_is_refused_and_the_page_catches_up(page, server):
    game_id = start(page, "Ontario")
    server[1][game_id] = server[1][game_id].apply("4H")
    with page.expect_response(lambda response: response.status == 409):
        click(page, page.get_by_role("button", name="pass"))
    assert str(server[1][game_id].history[1][1]) == "bid 4 hearts"


def test_the_browser_gets_its_view_and_nothing_else(page, server):
    game_id = start(page, "Kitty")
    url, game = f"{server[0]}/games/{game_id}", server[1][game_id]
    assert page.request.get(url).json() == {
        "view": game.view(0).to_dict(),
        "events": [event.to_dict() for event in game.events(0)],
        "bots_to_move": False,
    }
    post = partial(page.request.post, f"{url}/moves", headers={"content-type": "application/json"})
    bodies = ({"ply": 1, "action": "play JS"}, {"ply": 1, "action": 7}, {"ply": 1}, [])
    assert [post(data=json.dumps(body)).status for body in bodies] == [422, 422, 409, 400]


def test_the_joker_is_played_and_a_draw_is_announced(page, server):
    game_id = start(page, "Joker")
    rules = server[1][game_id].variant.derive(hand_size=1, deal_limit=1, ties="stand")
    game = Game(rules, dealer=3, scores=(0, 1)).deal_cards(["Joker", "JS", "AS", "KS"])
    server[1][game_id] = game.apply("1 spades")
    page.reload()
    page.get_by_role("button", name="Joker").click()
    expect(page.locator("#prompt")).to_have_text("The game is a draw.")
