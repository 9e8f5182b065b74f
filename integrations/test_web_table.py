import json
import os
import runpy
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from urllib.request import Request, urlopen

import pytest
import uvicorn
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from bideuchre import Game, Pass, presets
from tests.table import HANDS, NAMES, after, played_on

APP = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "web_table" / "app.py"))
# The same cards each time, with the player to speak first.
APP["new_game"].__globals__["Game"] = partial(Game, seed=1, dealer=3)
NAME = "<img src=x onerror=alert(1)>"
READY = "#table[data-mine=true]:not([aria-busy=true])"
NO_TRUMPS = "AS KS QS JS AC KC QC JC"
ALL_THE_TRUMPS = ["JH JH JD JD AH AH KH KH", NO_TRUMPS, NO_TRUMPS, "QH QH AD AD KD KD QD QD"]
TO_FOLLOW = ("p", "4H", "p", "p", "play QH", "play AH", "play KH")


@pytest.fixture(scope="module")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    if not (path := next(filter(None, found), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def url():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = uvicorn.Server(uvicorn.Config(APP["app"], log_level="error", ws="none"))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        running.should_exit = True
        thread.join()


@pytest.fixture
def page(browser, url):
    context, errors = browser.new_context(viewport={"width": 1100, "height": 680}), []
    context.on("weberror", errors.append)
    page = context.new_page()
    page.goto(f"{url}/?pause=0")
    yield page
    context.close()
    assert errors == []


def start(page, variant, name="Guest"):
    page.fill("#name", name)
    page.select_option("#variant", variant)
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector(READY)
    return APP["tables"][page.url.partition("#")[2]]


def sit_at(page, game, bots="heuristic"):
    game_id = str(len(APP["tables"]))
    APP["tables"][game_id] = APP["Table"](game, bots)
    page.goto(f"{page.url.partition('#')[0]}#{game_id}")
    expect(page.locator("#rules")).to_have_attribute("href", f"games/{game_id}/rules")
    expect(page.locator("#table")).to_be_visible()
    return APP["tables"][game_id]


def ontario(*actions, **options):
    return after(
        Game("ontario", seed=1, dealer=3, names=NAMES, **options).deal_cards(HANDS), *actions
    )


def with_the_kitty():
    return after(Game("kitty", seed=1, dealer=3).apply("deal"), "5H", "p", "p", "p", "trump H")


def moved(page, act):
    """Acts, and waits until it is the player's turn again."""
    ply = page.get_attribute("#table", "data-ply")
    act()
    page.wait_for_selector(f'{READY}:not([data-ply="{ply}"])')


def own_moves(table):
    return [str(action) for seat, action in table.game.history if seat == 0]


def test_a_whole_deal_is_played_by_clicking_and_then_gone_over(page):
    table, met = start(page, "Pfeffer"), set()
    page.select_option("#height", "5")
    moved(page, page.locator("#say").click)
    while (phase := page.get_attribute("#table", "data-phase")) != "deal":
        met.add(phase)
        for at in range(table.game.view(0).cards_to_move):
            page.locator(".card").nth(at).click()
        choices = "#say:visible, #confirm:visible, .choosing .card:not(.refused)"
        moved(page, page.locator(choices).first.click)
    assert "play" in met
    expect(page.locator("#prompt")).to_have_text(table.game.view(0).explain().result)
    expect(page.locator("#ending")).to_contain_text(f"Guest: {table.game.deal.contract}")
    page.get_by_role("button", name="Could it have been made?").click()
    expect(page.locator("#verdict")).to_contain_text("against the best defence")
    expect(page.get_by_alt_text("Ann (bot): " + str(table.game.deal.dealt[1][0]))).to_be_visible()
    page.keyboard.press("Escape")
    moved(page, page.get_by_role("button", name="Next deal").click)
    expect(page.locator("#title")).to_have_text("Pfeffer, deal 2")


def test_the_player_folds_and_is_told_what_each_answer_is_worth(page):
    rules = presets.ONTARIO.derive(house_rules=["defenders_may_fold"])
    game = after(Game(rules, dealer=3, names=NAMES).deal_cards(HANDS), "p", "p", "p", "5H")
    table = sit_at(page, game)
    expect(page.locator("#meaning")).to_contain_text("Fold: You and Cy sit out.")
    expect(page.get_by_role("button", name="Play on")).to_be_visible()
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("Hint: ")
    expect(page.locator("#meaning")).to_contain_text("Play on: If the bid is made")
    moved(page, page.get_by_role("button", name="Fold").click)
    assert table.game.scores == (0, 8)
    expect(page.locator("#ending")).to_contain_text("Dee: 5 hearts (fold by Ann)no play")
    page.get_by_role("button", name="Could it have been made?").click()
    expect(page.locator("#verdict")).to_contain_text("If the defenders had played")


def test_a_grey_card_gives_the_librarys_reason(page):
    game = sit_at(page, ontario(*TO_FOLLOW)).game
    expect(page.locator("#contract")).to_have_text(game.view(0).explain().contract)
    page.get_by_role("button", name="ace of spades, not allowed now").click()
    expect(page.locator("#error")).to_have_text(game.check("play AS").message)


def stop_the_clock(page, at):
    """So that a slow machine cannot pull two clicks apart."""
    page.evaluate(f"performance.now = () => {at}")


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_click_does_not_lead_the_card_that_slid_under_it(page):
    table = sit_at(page, ontario("moon H"))
    stop_the_clock(page, 0)
    x, y = centre_of(page.locator(".card").first)
    page.mouse.click(x + 20, y)
    expect(page.locator(".card")).to_have_count(7)
    expect(page.locator("#prompt")).to_have_text("Your lead.")
    stop_the_clock(page, 700)
    page.mouse.click(x + 20, y)
    card = page.locator(".card").last.get_attribute("value")
    page.locator(".card").last.click()
    expect(page.locator(".card")).to_have_count(6)
    assert own_moves(table)[1:] == ["play JH", f"play {card}"]


def test_a_double_tap_on_the_form_starts_one_game_and_plays_no_card(page):
    stop_the_clock(page, 0)
    games = len(APP["tables"])
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.locator("#table")).to_be_visible()
    assert len(APP["tables"]) == games + 1
    table = sit_at(page, ontario("moon H"))
    page.click("#new-game")
    x, y = centre_of(page.get_by_role("button", name="Back to the game"))
    page.mouse.click(x, y)
    expect(page.locator("#table")).to_be_visible()
    # Wherever the layout puts them, let a card lie under the second tap.
    style = f"position: fixed; z-index: 999; left: {x - 20}px; top: {y - 20}px"
    page.locator(".card").first.evaluate(f"card => card.style.cssText = '{style}'")
    page.mouse.click(x, y)
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(1)
    assert own_moves(table) == ["bid Moon hearts"]


def test_holding_enter_plays_one_card(page):
    table = sit_at(page, ontario("moon H"))
    page.locator(".card").first.focus()
    moved(page, lambda: page.keyboard.down("Enter"))
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(1)
    assert len(own_moves(table)) == 2


def test_an_enter_half_a_second_after_the_last_is_obeyed(page):
    table = sit_at(page, ontario("moon H"))
    page.locator(".card").first.focus()
    page.keyboard.press("Enter")
    page.wait_for_selector("#table[data-mine=true] .played >> nth=2")
    page.wait_for_timeout(400)
    moved(page, lambda: page.keyboard.press("Enter"))
    assert len(own_moves(table)) == 3


def test_the_focus_stays_on_the_table_when_the_player_comes_to_sit_out(page):
    game = after(ontario("p", "p", "Alone 1 H", "p"), f"discard {HANDS[2].split()[0]}")
    sit_at(page, game)
    page.locator(".card").first.press("Enter")
    page.wait_for_selector(READY)
    page.locator(".card").first.focus()
    page.evaluate("document.getElementById('confirm').onclick()")
    page.wait_for_selector("#table[data-phase=deal]")
    expect(page.locator("#next")).to_be_focused()


def test_the_last_mark_by_keyboard_leads_to_the_button(page):
    sit_at(page, with_the_kitty())
    for at in range(11, 15):
        page.locator(".card").nth(at).press("Enter")
    expect(page.locator("#confirm")).to_be_focused()


def test_the_log_follows_the_game_after_it_was_scrolled(page):
    sit_at(page, played_on(Game("ontario", seed=1, names=NAMES), 1, limit=60).misdeal())
    page.locator("#log").evaluate("log => log.scrollTop = 100")
    moved(page, page.locator("#next").click)
    expect(page.locator("#log li").first).to_be_in_viewport()


def test_a_review_that_comes_after_the_next_deal_is_dropped(page):
    sit_at(page, ontario(*TO_FOLLOW).concede(0))
    page.locator(".card").first.click()
    expect(page.locator("#error")).to_have_text("This deal is over.")
    held = []
    page.route("**/review", lambda route: held.append((route, route.fetch())))
    page.click("#show-hands")
    while not held:
        page.wait_for_timeout(20)
    page.keyboard.press("Escape")
    moved(page, page.locator("#next").click)
    with page.expect_response("**/review"):
        held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(100)
    expect(page.locator("#error")).to_be_hidden()


def test_after_the_kitty_the_trump_that_was_bid_is_offered(page):
    sit_at(page, after(Game("kitty", seed=1, dealer=3).apply("deal"), "9H", "p", "p", "p"))
    expect(page.locator("#prompt")).to_contain_text("You took the kitty. Keep hearts, or")
    expect(page.locator("#say")).to_have_text("Keep hearts")
    page.select_option("#trump", "clubs")
    expect(page.locator("#say")).to_have_text("Name clubs")


@pytest.mark.parametrize(
    ("game", "verb", "count"),
    [
        (with_the_kitty(), "discard", 4),
        (
            ontario("p", "p", "alone 2 S", "p", *[f"discard {c}" for c in HANDS[2].split()[:2]]),
            "give",
            2,
        ),
    ],
    ids=["discards", "gifts"],
)
def test_cards_are_marked_and_then_go_together(page, game, verb, count):
    table, cards = sit_at(page, game), page.locator(".card")
    page.wait_for_selector(READY)
    for at in (0, *range(count + 1)):  # The first card is marked and then unmarked.
        expect(page.locator("#confirm")).to_be_disabled()
        cards.nth(at).click()
    assert table.game is game
    moved(page, page.locator("#confirm").click)
    assert own_moves(table)[-count:] == [f"{verb} {c}" for c in game.view(0).hand[1 : count + 1]]


def test_the_keyboard_keeps_its_place(page):
    table, press = start(page, "Ontario"), page.keyboard.press
    expect(page.locator("#height")).to_be_focused()
    for _ in range(10):
        press("ArrowDown")
    for key in ("Tab", "ArrowDown", "ArrowDown", "Tab"):
        press(key)
    expect(page.locator("#meaning")).to_contain_text("Made, it scores 24.")
    moved(page, lambda: press("Enter"))
    assert own_moves(table) == ["bid Moon hearts"]
    press("ArrowRight")
    moved(page, lambda: press("Enter"))
    expect(page.locator(".card").nth(1)).to_be_focused()
    page.once("dialog", lambda dialog: dialog.accept())
    moved(page, partial(page.locator("#concede").press, "Enter"))
    expect(page.locator("#next")).to_be_focused()


SIZES = [(390, 720), (375, 553), (720, 390), (640, 280), (1366, 625)]


def overlap(one, other):
    return all(
        one[at] + 1 < other[at] + other[size] and other[at] + 1 < one[at] + one[size]
        for at, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_small_screen_shows_all_that_matters_at_once(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    auction = Game("kitty", seed=1, dealer=2).apply("deal").apply("3H")
    sure = Game("ontario", dealer=3).deal_cards(ALL_THE_TRUMPS).apply("Moon H")
    for game in (auction, with_the_kitty(), ontario("p", "4H", "p"), ontario(*TO_FOLLOW), sure):
        sit_at(page, game)
        page.wait_for_selector(READY)
        if page.locator(".refused").count():
            page.locator(".refused").first.click()
            expect(page.locator("#error")).to_be_in_viewport(ratio=1)
        parts = "#contract, #scores, #prompt, .card, .played, .seat, #table :is(button, select, a)"
        for part in page.locator(parts).filter(visible=True).all():
            expect(part).to_be_in_viewport(ratio=0.98)
        cards, seats, played = (
            [each.bounding_box() for each in page.locator(kind).all()]
            for kind in (".card", ".seat", ".played")
        )
        assert min(card["width"] for card in cards) >= 40
        assert not any(overlap(seat, card) for seat in seats for card in played)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_long_score_sheet_shows_its_headings_and_the_last_deal(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    game = Game(presets.ONTARIO.derive(target=900), dealer=3, names=NAMES)
    for _ in range(25):
        game = after(game, "deal", "4H", "p", "p", "p").settle((4, 4))
    sit_at(page, game)
    for part in ("#ending th >> nth=0", "#ending td >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_axe_finds_nothing(page):
    def violations():
        return [each["id"] for each in Axe().run(page).response["violations"]]

    assert violations() == []
    for game in (ontario(), ontario(*TO_FOLLOW), ontario(*TO_FOLLOW).concede(0)):
        sit_at(page, game)
        assert violations() == []
    page.click("#show-hands")
    page.wait_for_selector("#all-hands")
    assert violations() == []


def test_a_hint_and_a_claim(page):
    table = sit_at(page, Game("ontario", dealer=3).deal_cards(ALL_THE_TRUMPS))
    page.click("#hint")
    expect(page.locator("#say")).to_have_text("Bid Moon hearts")
    moved(page, page.locator("#say").click)
    expect(page.locator("#meaning")).to_contain_text("Claim takes them all")
    moved(page, page.locator("#claim").click)
    assert table.game.scores == (24, 0)


def test_play_resumes_after_a_moment_offline(page):
    page.route("**/moves", lambda route: route.abort())
    sit_at(page, ontario("p"))
    expect(page.locator("#error")).to_contain_text("cannot be reached")
    page.unroute("**/moves")
    page.wait_for_selector(READY)
    expect(page.locator("#error")).to_be_hidden()


def test_the_form_remembers_the_game_and_asks_before_leaving_it(page):
    start(page, "Kitty", NAME)
    address = page.url
    page.reload()
    expect(page.locator("#seats")).to_contain_text(NAME)
    assert page.locator("img[src=x]").count() == 0
    page.click("#new-game")
    page.select_option("#variant", "Ontario")
    expect(page.locator("#about")).to_contain_text("Hands of 8, from 32 cards.")
    page.reload()
    expect(page.locator("#variant")).to_have_value("Kitty")
    expect(page.locator("#name")).to_have_value(NAME)
    games = len(APP["tables"])
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("button", name="Start the game").click()
    page.click("#resume")
    page.wait_for_selector(READY)
    assert (len(APP["tables"]), page.url) == (games, address)


def test_back_closes_the_form_and_never_leads_to_an_abandoned_game(page):
    page.on("dialog", lambda dialog: dialog.accept())
    start(page, "Kitty")
    page.click("#new-game")
    start(page, "Ontario")
    address = page.url
    page.click("#new-game")
    expect(page.locator("#start")).to_be_visible()
    page.go_back()
    expect(page.locator("#title")).to_have_text("Ontario, deal 1")
    expect(page.locator("#table")).to_be_visible()
    assert page.url == address
    page.go_back()
    assert page.url == "about:blank"


def test_back_after_opening_the_address_again_leads_to_the_current_game(page, url):
    page.on("dialog", lambda dialog: dialog.accept())
    start(page, "Racehorse")
    page.goto(f"{url}/?pause=0")
    start(page, "Ontario")
    address = page.url
    page.go_back()
    expect(page).to_have_url(address)
    expect(page.locator("#title")).to_have_text("Ontario, deal 1")


def test_the_form_offers_no_way_back_to_a_game_that_the_server_has_lost(page):
    start(page, "Ontario")
    APP["tables"][page.url.partition("#")[2]] = None
    page.click("#pass")
    expect(page.locator("#start-error")).to_contain_text("There is no such game.")
    expect(page.locator("#resume")).to_be_hidden()


@pytest.mark.parametrize(
    ("game", "button"),
    [(ontario(), "#say"), (ontario("moon H"), "#concede")],
    ids=["bid", "concede"],
)
def test_a_click_that_also_focuses_a_stale_window_is_refused(page, game, button):
    table = sit_at(page, game)
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(button).hover()
    # Another window plays on to the player's next choice of the same kind.
    later = game.apply(game.legal_actions()[0])
    while (later.to_act, later.phase) != (0, game.phase):
        later = later.apply(later.legal_actions()[0])
    table.game = later
    page.mouse.down()
    moved(page, lambda: page.evaluate("dispatchEvent(new Event('focus'))"))
    page.locator(button).hover()
    page.mouse.up()
    expect(page.locator("#error")).to_contain_text("The table has moved on")
    assert table.game is later


def test_a_stale_click_is_refused_and_the_page_catches_up(page):
    table = sit_at(page, ontario())
    table.game = table.game.apply("4H")
    with page.expect_response(lambda response: response.status == 409):
        moved(page, page.locator("#pass").click)
    assert own_moves(table)[0] == "bid 4 hearts"


def test_the_joker_is_played_and_a_draw_is_announced(page):
    rules = APP["VARIANTS"]["Joker"].derive(hand_size=1, deal_limit=1, ties="stand")
    game = Game(rules, dealer=3, scores=(0, 1)).deal_cards(["Joker", "JS", "AS", "KS"])
    sit_at(page, game.apply("1 spades"))
    page.wait_for_selector(READY)
    page.get_by_role("button", name="Joker").click()
    expect(page.locator("#prompt")).to_contain_text("no side has won the game.")
    expect(page.locator("#winner")).to_have_text("The game is a draw.")


def ask(address, body=None):
    data, kind = (
        body and json.dumps(body).encode(),
        {"content-type": "application/json; charset=utf-8"},
    )
    with urlopen(Request(address, data, kind), timeout=30) as response:
        return json.load(response)


def test_two_tabs_get_the_same_move_and_a_thinking_bot_holds_up_no_other_game(url, monkeypatch):
    asked, is_thinking, may_answer = [], threading.Event(), threading.Event()

    class Slow:
        def choose(self, view):
            asked.append(is_thinking.set())
            assert may_answer.wait(30)
            return Pass()

    monkeypatch.setitem(APP["BOTS"], "slow", Slow())
    APP["tables"]["slow"] = APP["Table"](ontario("p"), "slow")
    with ThreadPoolExecutor() as pool:
        tabs = [pool.submit(ask, f"{url}/games/slow/moves", {"ply": 2}) for _ in range(2)]
        assert is_thinking.wait(30)
        other = ask(f"{url}/games", {"variant": "Ontario", "name": "\ud800"})["id"]
        assert ask(f"{url}/games/{other}")["view"]["names"][0] == "\ud800"
        may_answer.set()
    assert [tab.result()["log"] for tab in tabs] == [["Bob passes."]] * 2
    assert len(asked) == 1


def test_a_concession_holds_though_the_bots_have_played_on(url):
    table = APP["tables"]["late"] = APP["Table"](ontario(*TO_FOLLOW), "heuristic")
    ask(f"{url}/games/late/moves", {"ply": table.game.ply - 1, "ruling": "concede"})
    assert table.game.scores == (0, 8)


def test_the_browser_gets_its_view_and_no_secret(page, url):
    game = start(page, "Kitty").game
    address = f"{url}/games/{page.url.partition('#')[2]}"
    view, events = game.view(0), game.events(0)
    assert ask(address) == {
        "view": view.to_dict(),
        "said": view.explain().to_dict(),
        "sheet": game.sheet.as_table(),
        "events": [event.to_dict() for event in events],
        "log": ["Deal 1: Cy (bot) deals."],
        "bots": "heuristic",
        "bots_to_move": False,
    }
    assert page.request.get(f"{address}/review").status == 422
    assert presets.KITTY.name in page.request.get(f"{address}/rules").text()
    assert page.request.get(f"{url}/games").headers["allow"] == "POST"
    post = partial(
        page.request.post, f"{address}/moves", headers={"content-type": "application/json"}
    )
    bodies = [{"action": "play JS"}, {"action": 7}, {"ruling": "misdeal"}, {"pause": 99}, {}]
    assert [post(data=json.dumps({"ply": 1} | body)).status for body in bodies] == [422] * 4 + [409]
    assert post(data="[]").status == 400


def test_a_bad_request_changes_nothing(page, url):
    table = sit_at(page, with_the_kitty())
    game, post = table.game, page.request.post
    moves = f"{url}/games/{page.url.partition('#')[2]}/moves"
    discard = str(game.legal_actions()[0])
    for body in (
        {"ply": float(game.ply), "action": discard},
        {"ply": game.ply, "actions": [discard, "play JS"]},
        {"ply": game.ply, "actions": discard},
    ):
        assert (post(moves, data=body).status, table.game) == (422, game)
    names = ({"variant": "Ontario", "name": "x" * length} for length in (40, 41, 200_000))
    assert [post(f"{url}/games", data=body).status for body in names] == [200, 422, 413]
