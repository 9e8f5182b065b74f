import csv
import io
import re
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bideuchre import (
    Card,
    Contract,
    Game,
    Record,
    ScoreSheet,
    SpecialBid,
    analyse,
    compare,
    load_variant,
    presets,
    rules_page,
    simulate,
    svg,
    validate_hand,
    validate_record,
)
from bideuchre.bots import RandomBot
from tests.table import HANDS, NAMES, after, codes, ontario, played_on, refusal, states

HOSTILE = ["<script>x</script>", "a & b ]]> \x1b\uffff", "\ud800'\"", "$x$ **y** | z"]
ODD_RULES = presets.ONTARIO.derive(
    name="<script>x</script> **y**", special_bids=[SpecialBid(name="<i>a | b</i>", points=9)]
)
EXAMPLES = sorted((Path(__file__).parents[2] / "examples" / "variants").glob("*.toml"))


def parsed(picture):
    return ElementTree.fromstring(picture.encode())


def texts_in(picture):
    return [element.text for element in parsed(picture).iter("{http://www.w3.org/2000/svg}text")]


def faces_in(picture):
    return [text for text in texts_in(picture) if text in ("J", "Q", "K", "A")]


def test_a_drawn_trick_marks_the_winners_card():
    trick = ontario("5H", "p", "p", "p", "play KH", "play QH", "play JH", "play QH").tricks[0]
    (played,) = (
        group
        for group in parsed(svg.trick(trick)).iter("{http://www.w3.org/2000/svg}g")
        if len(texts := texts_in(ElementTree.tostring(group, "unicode"))) == 2
        and texts[0] in NAMES
        and any(shape.get("stroke") == "#f1c232" for shape in group.iter())
    )
    assert texts_in(ElementTree.tostring(played, "unicode")) == ["Cy", "J"]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def test_every_card_looks_different_and_says_what_it_is():
    cards = [*presets.STANDARD.derive(ranks="2 3 4 5 6 7 8 9 10 J Q K A").cards, Card.JOKER, None]
    assert len({svg.card(card).partition("</title>")[2] for card in cards}) == 54
    assert parsed(svg.card("10♥"))[0].text == "ten of hearts"
    assert Card.JOKER._repr_svg_() == svg.card("Joker")


def test_a_hand_and_a_trick_keep_their_order():
    assert texts_in(svg.hand("JS AS 10H")) == ["J", "A", "10"]
    trick = ontario("p", "4H", "p", "p", "play QH", "play AH").trick
    assert texts_in(trick._repr_svg_()) == ["Bob", "Q", "Cy", "A"]
    assert texts_in(svg.hand("")) == []


def test_only_a_deal_shows_every_hand():
    game = Game("ontario").deal_cards(HANDS)
    shown = [len(faces_in(value._repr_svg_())) for value in (game, game.view(1), game.deal)]
    assert shown == [0, 8, 32]


def test_a_game_looks_the_same_whatever_the_cards_and_the_seed():
    games = [after(Game("kitty", seed=s, dealer=3), "deal", "5H", *"ppp", "trump H") for s in "12"]
    for show in (Game._repr_svg_, repr, str):
        assert show(games[0]) == show(games[1])


def test_names_stay_text_in_every_picture_at_every_moment():
    for game in states(Game(ODD_RULES, seed=1, names=HOSTILE), limit=45):
        for value in filter(None, (game, game.view(0), game.deal, game.view(0).trick)):
            tags = {element.tag.partition("}")[2] for element in parsed(value._repr_svg_()).iter()}
            assert tags <= {"svg", "title", "g", "rect", "text", "path"}
    assert any(HOSTILE[0] in text for text in texts_in(game._repr_svg_()))


def test_names_stay_text_in_every_table():
    game = played_on(Game(ODD_RULES, seed=1, names=[HOSTILE[0], "<i>", "$x$", "&lt;"]), limit=45)
    report = validate_record(str(Record.from_game(game)))
    deal = next(deal for deal in game.deals if deal.score)
    for value in (
        ODD_RULES,
        report,
        validate_hand("ontario", "<script>"),
        analyse(deal),
        simulate(ODD_RULES, games=1),
    ):
        page = Page(value._repr_html_())
        assert "<script>" in page.text
        assert not page.tags & {"script", "i"}


def test_a_sheet_prints_as_a_table_with_its_start_and_its_adjustments():
    sheet = ScoreSheet("ontario", (10, 0), 2).add(Contract.parse("ontario", "5H", maker=2), (6, 2))
    assert str(sheet.adjust((0, -3))).splitlines() == [
        "#  Bid                 Took  Team 1  Team 2",
        "   At the start                  10       0",
        "3  Player 3: 5 hearts  6-2   +6  16  -1  -1",
    ]
    assert "<td>Player 3: 5 hearts</td>" in sheet._repr_html_()


def test_figures_print_and_show():
    figures = simulate("more", games=2)
    assert re.search(r"Games \(unfinished\) +2 \(0\)", str(figures))
    assert "<td>2 (0)</td>" in figures._repr_html_()
    assert "+0.00 ± 0.00" in compare("more", *[RandomBot(seed=1)] * 2, deals=30)._repr_html_()
    assert "<th>hearts</th>" in analyse(ontario())._repr_html_()


def test_what_cannot_be_drawn_is_refused():
    for draw in (svg.card, svg.hand, svg.trick, svg.view, svg.deal):
        assert codes(refusal(draw, Game("ontario"))) == ["unreadable"]


@pytest.mark.parametrize(
    "variant", [*presets.ALL, *map(load_variant, EXAMPLES), ODD_RULES], ids=str
)
def test_the_page_has_every_word_of_the_rules_and_no_stray_mark(variant):
    page, sheet = (
        Page(rules_page(variant)),
        Page(re.sub(r"(?m)^#+ |^\d\. |\*\*|\||---", "", variant.describe())),
    )
    assert "".join(sheet.text.split()) in "".join(page.text.split())
    assert not page.tags & {"script", "i"}


def test_the_blank_pad_once_filled_in_is_one_that_the_referee_reads():
    pad = rules_page("ontario").partition('class="pad"')[2]
    heading = re.findall("<th>(.*?)</th>", pad)
    rows = [[*heading[:-2], "Ann & Cy", "Bob & Dee"], [1, "Dee", "Ann", "5 hearts", 6, 6, 2], [2]]
    csv.writer(file := io.StringIO()).writerows(rows)
    report = validate_record(file.getvalue(), variant="ontario")
    assert (report.problems, report.scores) == ((), (6, 2))


def test_a_deal_claims_no_number_or_total_since_it_knows_none():
    game = after(Game("ontario", scores=(7, 0), deals_played=4), "deal")
    assert texts_in(game._repr_svg_())[0] == "Ontario, deal 5"
    assert texts_in(game.deal._repr_svg_())[0] == "Ontario"
    assert "Score" not in played_on(game.deal)._repr_svg_()


def test_a_games_sheet_and_an_analysis_go_by_the_players_names():
    game = after(Game("ontario", dealer=3, names=NAMES).deal_cards(HANDS), "5H", *"ppp").concede(1)
    assert re.search(r"Ann and Cy +Bob and Dee\n1 +Ann: 5 hearts", str(game.sheet))
    assert "Eve: 5 hearts" in str(game.renamed(["Eve", *NAMES[1:]]).sheet)
    assert game.sheet == game.renamed(["Eve", *NAMES[1:]]).sheet
    assert re.search(r"(?m)^Dee( +\d){5}$", str(analyse(ontario())))
    assert re.search(r"Trick +Led by +Ann +Bob +Cy +Dee", str(analyse(game.deal)))
