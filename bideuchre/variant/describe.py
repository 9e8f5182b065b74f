"""The whole rules in Markdown, to print and play from."""

import re
from collections.abc import Iterator

from bideuchre.basics.words import counted, listed, printable, spaced
from bideuchre.cards.card import Rank
from bideuchre.variant import facts
from bideuchre.variant.choices import (
    AllPass,
    AuctionStyle,
    BothOver,
    DealerMayMatch,
    DefendersScore,
    ExchangeOrder,
    FirstBidder,
    FirstLead,
    MakersScore,
    RenegeRuling,
    Ties,
    TrumpNaming,
    TrumpOrder,
    WinBy,
)
from bideuchre.variant.fields import Rules, SpecialBid
from bideuchre.variant.house_rule import sentence_of

_SPEAKING = {
    AuctionStyle.ONCE: "Each player speaks once, and the bidding ends with {last}.",
    AuctionStyle.UNTIL_PASSED: "The bidding goes round until all have passed but the highest "
    "bidder. A player who has passed may not bid again.",
    AuctionStyle.OPEN: "The bidding goes round until all the others have passed since the highest "
    "bid. A player who has passed may bid again.",
    AuctionStyle.TWICE: "The bidding goes round twice at most, and ends sooner if all the others "
    "have passed since a bid. A player who has passed may bid again.",
}
_MATCHING = {
    DealerMayMatch.SPECIAL: "special bid",
    DealerMayMatch.ANY: "bid",
}
_LEADING = {
    FirstLead.MAKER: "The maker",
    FirstLead.DEALER_LEFT: "The player on the dealer's left",
    FirstLead.MAKER_LEFT: "The player on the maker's left",
}
_EXCHANGING = {
    ExchangeOrder.BLIND: "The maker discards first, face down, and then {partner} gives. "
    "Neither sees the other's cards before choosing.",
    ExchangeOrder.RECEIVE_FIRST: "First {partner} gives, and then the maker discards, and may "
    "discard a card just received.",
    ExchangeOrder.GIVE_FIRST: "First the maker's discards join the partner's hand, and then the "
    "partner gives, and may give one back.",
    ExchangeOrder.WITH_KITTY: "First {partner} gives, and only then does the maker discard, for "
    "the kitty and the exchange together.",
}
_DEFENDING = {
    DefendersScore.ALWAYS: "scores a point for each trick it took, whether or not the bid is made",
    DefendersScore.WHEN_SET: "scores a point for each trick it took, only if the makers are set",
    DefendersScore.NEVER: "scores nothing",
    DefendersScore.BID_WHEN_SET: "scores only if the makers are set: the number bid, or what a "
    "special bid would have made",
}
_GOING_OUT = {
    WinBy.POINTS: "A side wins when it has {target} or more, however it got there.",
    WinBy.MAKING_BID: "A side wins when it makes its bid and then has {target} or more.",
    WinBy.CROSSING_WITH_BID: "A side wins when a bid that it makes takes it from below {target} "
    "to {target} or more.",
    WinBy.MAKING_OR_SETTING: "A side wins when it makes its bid, or sets the makers, and then has "
    "{target} or more.",
}


def describe(rules: Rules) -> str:
    parts = [f"# {_as_text(rules.name)}"]
    for heading, section in (
        ("Players and cards", _table),
        ("The deal", _dealing),
        ("How the cards rank", _ranking),
        ("The bidding", _bidding),
        ("Before the play", _preparing),
        ("The play", _playing),
        ("Scoring", _scoring),
        ("Winning the game", _winning),
        ("House rules", _house_rules),
    ):
        if paragraphs := list(section(rules)):
            parts += [f"## {heading}", *paragraphs]
    return "\n\n".join(parts) + "\n"


def _as_text(name: str) -> str:
    """A user's text, escaped so that it cannot become Markdown or HTML."""
    return re.sub(
        r"[\\`*_{}\[\]<>|~]|&(?=[#\w])|#(?![0-9])",
        lambda match: f"&#{ord(match[0])};",
        printable(name),
    )


def _table(rules: Rules) -> Iterator[str]:
    if partners := facts.partners_each(rules):
        seating = "opposite each other" if partners == 1 else "evenly round the table"
        sides = f"in {rules.teams} sides of {partners + 1}. Partners sit {seating}"
    else:
        sides = "with no partners: each is a side alone"
    yield f"There are {rules.players} players, {sides}."
    copies = "one" if rules.copies == 1 else f"{rules.copies} copies"
    suits = f"{copies} of {spaced(rules.ranks)} in each suit"
    yield f"The deck has {rules.deck_size} cards: {suits}{', and a joker' if rules.jokers else ''}."


def _dealing(rules: Rules) -> Iterator[str]:
    yield (
        "The first dealer is chosen at random, and then the deal moves to the left. The dealer "
        "shuffles, and the player on the dealer's right cuts."
    )
    packet = min(rules.packet, rules.hand_size)
    text = (
        f"Starting on the left, deal {counted(rules.hand_size, 'card')} to each player, "
        f"{'one' if packet == 1 else packet} at a time"
    )
    text += f", with a last packet of {short}." if (short := rules.hand_size % packet) else "."
    if rules.kitty_size:
        text += f" Then deal a kitty of {counted(rules.kitty_size, 'card')}, face down."
    if spare := facts.cards_out_of_play(rules):
        text += f" That leaves {counted(spare, 'card')} out of play, unseen."
    yield text


def _ranking(rules: Rules) -> Iterator[str]:
    down = rules.ranks[::-1]
    others = spaced(rank for rank in down if rank is not Rank.JACK)
    best = "its jack (the right bower) is the best card"
    if rules.jokers:
        best = "the joker belongs to it and is the best card, then its jack (the right bower)"
    yield (
        f"When a suit is trump, {best}, then the other jack "
        f"of that colour (the left bower){others and f', then {others}'}. The left bower is a "
        f"trump for every purpose, and is not of its printed suit. Other suits rank {spaced(down)}."
    )
    if rules.allow_high:
        yield f"In **high** there are no trumps or bowers, and each suit ranks {spaced(down)}."
    if rules.allow_low:
        yield (
            "In **low** there are no trumps or bowers, and the order is reversed: from the best, "
            f"each suit ranks {spaced(rules.ranks)}."
        )


def _bidding(rules: Rules) -> Iterator[str]:
    matched = _MATCHING.get(rules.dealer_may_match)
    first, last = "on the dealer's left", "the dealer"
    if rules.first_bidder is FirstBidder.DEALER:
        first, last = "with the dealer", "the player on the dealer's right"
    yield (
        f"Starting {first} and going left, each player passes or bids. "
        f"{_SPEAKING[rules.auction_style].format(last=last)} "
        "It ends at once if no bid could be higher"
        f"{', unless the dealer could still match it' if matched else ''}."
    )
    yield _number_bids(rules) + (" You may outbid a partner." if facts.partners_each(rules) else "")
    if rules.special_bids:
        later = " names no trump yet. It" if rules.name_trump is TrumpNaming.SPECIALS_AFTER else ""
        but = " unless its terms say otherwise" if any(s.below for s in rules.special_bids) else ""
        beats = f"beats every number bid{but}, and any that is listed above it here"
        yield f"A special bid{later} {beats}:"
        rows = (_special_row(rules, place) for place in range(len(rules.special_bids)))
        yield "\n".join(("| Bid | Tricks | Made | Set | Terms |", "|---|---|---|---|---|", *rows))
    if matched:
        yield f"The dealer may take another player's {matched} by bidding the same."
    yield _if_all_pass(rules)
    yield "The highest bidder is the **maker**, whose side are the makers. The others defend."


def _number_bids(rules: Rules) -> str:
    span = " to ".join(map(str, dict.fromkeys((rules.min_bid, rules.highest_bid))))
    trumps = listed(("a suit", *(trump for trump in rules.trumps if not trump.suit)), "or")
    text = f"A bid is the number of tricks that the bidder's side will take ({span}), and names "
    higher = "number bid must be for more tricks than the last"
    if not facts.bid_names_trump(rules, special=False):
        text += f"no trump yet. Trump will be {trumps}. A {higher}."
    elif rules.trump_order is TrumpOrder.EQUAL:
        text += f"its trump: {trumps}. All trumps rank equally, so a {higher}."
    else:
        text += (
            f"its trump: {trumps}. A {higher}, or for as many in a better trump: any suit beats "
            "low, and high beats any suit. No suit beats another."
        )
    if rules.min_no_trump_bid and _no_trumps(rules):
        needs = counted(rules.min_no_trump_bid, "trick")
        text += f" To play {_no_trumps(rules)}, the bid must be for at least {needs}."
    return text


def _if_all_pass(rules: Rules) -> str:
    twice = " twice" if rules.auction_style is AuctionStyle.TWICE else ""
    if not facts.sticks_the_dealer(rules):
        who = "same" if rules.all_pass is AllPass.SAME_DEALER else "next"
        return (
            f"If everyone passes{twice}, the deal is thrown in, nobody scores, and the {who} "
            "player deals."
        )
    when = "If nobody has bid by the dealer's second turn" if twice else "If all the others pass"
    stuck = f" Only then may the dealer bid as few as {rules.stuck_bid}." if rules.stuck_bid else ""
    return f"{when}, the dealer may make any bid, but may not pass.{stuck}"


def _no_trumps(rules: Rules) -> str:
    return listed((trump for trump in rules.trumps if not trump.suit), "or")


def _special_row(rules: Rules, place: int) -> str:
    special, terms = rules.special_bids[place], []
    partners = "Partner" if facts.partners_each(rules) == 1 else "Each partner"
    if special.exchange:
        terms.append(f"{partners} gives the maker {counted(special.exchange, 'card')}.")
    if facts.partners_each(rules):
        terms.append(f"{partners} {'sits out' if special.alone else 'plays'}.")
    if not special.allow_no_trump and _no_trumps(rules):
        terms.append("Trump must be a suit.")
    if special.below:
        terms.append(f"It ranks just below a bid of {special.below}.")
    if special.over_previous:
        terms.append(f"Only over a bid of {_as_text(rules.special_bids[place - 1].name)}.")
    if special.shutout_penalty:
        terms.append(f"Defenders who take no trick lose {special.shutout_penalty}.")
    if special.also_called:
        terms.append(f"Also called {listed(map(_as_text, special.also_called), 'or')}.")
    cells = (
        _as_text(special.name),
        _needs(rules, special),
        special.points,
        -facts.penalty_of(special),
    )
    return f"| {' | '.join(map(str, cells))} | {' '.join(terms)} |"


def _needs(rules: Rules, special: SpecialBid) -> str:
    tricks = facts.tricks_needed(rules, special)
    return f"all {tricks}" if tricks == rules.hand_size else str(tricks)


def _preparing(rules: Rules) -> Iterator[str]:
    if facts.auction_asks_for_trump(rules, special=False):
        yield "The maker names trump."
    elif facts.auction_asks_for_trump(rules, special=True) and rules.special_bids:
        yield "After a special bid, the maker names trump."
    if rules.kitty_size:
        trump = "Trump cannot change."
        if facts.kitty_asks_for_trump(rules):
            trump = "The maker then names trump"
            was_bid = facts.bid_names_trump(rules, special=False)
            trump += ", the same or another; the tricks needed stay." if was_bid else "."
        yield (
            f"The maker takes the kitty, without showing it. {trump} The maker discards any "
            f"{counted(rules.kitty_size, 'card')} face down. Discards count for nobody."
        )
    if names := facts.declarations_of(rules):
        yield (
            "Once trump is settled, the house rules below may let a player **declare** "
            f"{listed(names, 'or')}. The players are asked in turn, from the maker to the left, "
            "and may always decline. A side that sits out altogether scores nothing. If no "
            "defender stays in, the deal ends at once, and the makers count as taking every trick."
        )
    yield from _exchanging(rules)


def _exchanging(rules: Rules) -> Iterator[str]:
    bids = [special for special in rules.special_bids if special.exchange]
    by_declaring = (
        ["a declaration that calls for it"] if facts.may_declare_an_exchange(rules) else []
    )
    if not (occasions := [*(_as_text(special.name) for special in bids), *by_declaring]):
        return
    several = facts.partners_each(rules) > 1
    partner = "each partner in turn from the maker's left" if several else "the partner"
    order = rules.exchange_order
    if order is ExchangeOrder.WITH_KITTY and not rules.kitty_size:
        order = ExchangeOrder.RECEIVE_FIRST
    text = (
        f"For {listed(occasions, 'or')}, cards are exchanged, unseen by the defenders. Any cards "
        "may be given, and the maker discards as many as come in. "
        f"{_EXCHANGING[order].format(partner=partner)}"
    )
    if order is not ExchangeOrder.GIVE_FIRST:
        if any(not special.alone for special in bids):
            text += " A partner who plays then takes the maker's discards."
        if by_declaring or any(special.alone for special in bids):
            text += " A partner who sits out never sees the discards."
    yield text


def _playing(rules: Rules) -> Iterator[str]:
    leader = _LEADING[rules.first_lead]
    has_lone_bids = facts.partners_each(rules) and any(bid.alone for bid in rules.special_bids)
    anyone_sits_out = has_lone_bids or facts.has_offers(rules)
    yield (
        f"{leader} leads to the first trick, and play goes to the left."
        f"{' Anyone who sits out is skipped.' if anyone_sits_out else ''} You must follow the suit "
        "led if you can; otherwise play any card."
    )
    twins = " Of equal cards, the first played wins." if rules.copies > 1 else ""
    yield (
        f"The best trump wins the trick, or else the best card of the suit led.{twins} The winner "
        "leads next. The last trick may be looked at until the next card is played."
    )
    yield (
        "Every trick counts, even after the bid is made or lost. A player on lead who is sure to "
        "win all the tricks that are left may **claim** them, and need not play them out."
    )


def _scoring(rules: Rules) -> Iterator[str]:
    gain = "the number bid" if rules.makers_score is MakersScore.BID else "a point for each trick"
    gain += f", plus {rules.made_bonus}" if rules.made_bonus else ""
    loss = "the number bid" if rules.set_penalty is None else counted(rules.set_penalty, "point")
    specials = " A special bid scores as in the table above." if rules.special_bids else ""
    yield (
        f"Makers who take at least the tricks that they bid score {gain}. Otherwise they are "
        f"**set**, and lose {loss}.{specials} Totals may go below zero."
    )
    side = "The defending side" if rules.teams == 2 else "Each defending side"
    text = f"{side} {_DEFENDING[rules.defenders_score]}."
    if rules.shutout_penalty:
        text += f" With no trick against a number bid, it loses {rules.shutout_penalty} instead."
    yield text
    yield (
        "A player who fails to follow suit while able has **reneged**, and that side loses the "
        "deal. Makers who renege are set. If a defender reneges, the makers count as having made "
        f"their bid{_after_a_renege(rules)} The first renege decides."
    )


def _after_a_renege(rules: Rules) -> str:
    if rules.renege_points:
        return (
            f". The offender's side loses {counted(rules.renege_points, 'point')} and each other "
            "side gains as many, in place of all other points."
        )
    text = ", and the offender's side scores nothing."
    if rules.renege_ruling is RenegeRuling.ALL_TRICKS:
        text += " The innocent side scores as if it had taken every trick."
    return text


def ways_to_win(rules: Rules) -> list[str]:
    """A sentence for each way that the game can end, in the order in which they are tried."""
    steps = []
    if rules.target is not None:
        steps.append(_GOING_OUT[rules.win_by].format(target=rules.target))
        if rules.both_over is BothOver.MAKERS and rules.win_by is WinBy.POINTS:
            steps[0] += " Makers who get there by making their bid win, even with fewer points."
    if rules.outright_target is not None:
        steps.append(f"A side wins when it has {rules.outright_target} or more, by any means.")
    if rules.losing_score is not None:
        steps.append(f"If any side has {rules.losing_score} or less, the highest total wins.")
    if rules.deal_limit is not None:
        steps.append(
            f"After {counted(rules.deal_limit, 'scored deal')} or more, the highest total wins."
        )
    return steps


def _winning(rules: Rules) -> Iterator[str]:
    if len(steps := ways_to_win(rules)) > 1:
        yield "After each scored deal, the first of these that applies decides:"
        yield "\n".join(f"{number}. {step}" for number, step in enumerate(steps, start=1))
    else:
        yield steps[0]
    tie = "the game is a draw" if rules.ties is Ties.STAND else "play on"
    yield f"If several sides qualify, the highest total wins. On a tie for highest, {tie}."


def _house_rules(rules: Rules) -> Iterator[str]:
    if sentences := [_as_text(sentence_of(rule)) for rule in rules.house_rules]:
        yield "These take precedence over the rules above, and apply in this order:"
        yield "\n".join(f"{number}. {text}" for number, text in enumerate(sentences, start=1))
