"""Whether a team can take every remaining trick, with all the hands open."""

from bideuchre.cards import packed
from bideuchre.engine.card_play import CardPlay
from bideuchre.rules.early_ends import takes_the_rest
from bideuchre.variant.facts import team_of

_MOST_POSITIONS = 20_000


class _TooHard(Exception):
    """A record must be quick to check, so a claim that takes long to try is left to stand."""


def takes_all(start: CardPlay, team: int) -> bool | None:
    rules, budget = start.rules, iter(range(_MOST_POSITIONS))
    known: dict[tuple[int, ...], bool] = {}

    def wins(play: CardPlay) -> bool:
        if play.cards:
            return by_any_card(play)
        if play is not start and team_of(rules.variant, play.leader) != team:
            return False
        if (position := (play.leader, *play.hands)) not in known:
            known[position] = play.to_act is None or is_plain(play) or by_any_card(play)
        return known[position]

    def is_plain(play: CardPlay) -> bool:
        hand, *others = (packed.unpack(play.hands[seat]) for seat in rules.turns[play.leader])
        is_ours = team_of(rules.variant, play.leader) == team
        return is_ours and all(takes_the_rest(rules.trump, hand, other) for other in others)

    def by_any_card(play: CardPlay) -> bool:
        if next(budget, None) is None:
            raise _TooHard
        is_ours = team_of(rules.variant, play.to_act or 0) == team
        cards = sorted(play.legal(), key=rules.trump.strength, reverse=is_ours)
        return (any if is_ours else all)(wins(play.after(card)) for card in cards)

    try:
        return wins(start)
    except _TooHard:
        return None
