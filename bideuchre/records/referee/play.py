"""The referee's third step: who played each card, who took each trick, and who reneged."""

from itertools import takewhile

from attrs import evolve

from bideuchre.basics.words import counted, listed
from bideuchre.bidding.ladder import trump_objection
from bideuchre.moves.actions import Play
from bideuchre.moves.refusals import with_opening
from bideuchre.play.trick import Trick, trick_of, trick_rules
from bideuchre.play.trick_rules import TrickRules, first_leader
from bideuchre.problems import Code, Problem
from bideuchre.records.parsed import ParsedTrick
from bideuchre.records.referee.findings import Findings, PlayResult, fatal
from bideuchre.records.referee.holdings import Holdings
from bideuchre.records.referee.reneges import WrittenTrick, explain_odd_trump, reneges_in
from bideuchre.variant.choices import FirstLead
from bideuchre.variant.facts import rules_with
from bideuchre.variant.house_rule import sentence_of


def check_play(deal: Findings, holdings: Holdings) -> PlayResult:
    """Follow the written tricks, taking each card out of `holdings`."""
    written, contract = deal.written, deal.contract
    if not written.trick or "trump" in written.unreadable:
        return PlayResult()
    trump = written.trump.value if written.trump else None
    if contract:
        trump = contract.trump
    if trump is None:
        how = 'Add it to the contract, or add "Trump:".'
        message = f"Tricks cannot be judged without a trump. {how}"
        return PlayResult(stop=deal.unfinished(Code.TRUMP_NOT_ALLOWED, message, written.trick[0]))
    if written.trump and (objection := trump_objection(deal.variant, trump)):
        objection = with_opening(objection, "That is no trump here")
        problem = objection.to_problem(expected=deal.variant.trumps)
        return PlayResult(stop=fatal(problem, written.trump.line))
    leader = None
    if deal.dealer is None and deal.variant.first_lead is FirstLead.DEALER_LEFT:
        if not written.trick[0].value.seats:
            return PlayResult(stop=deal.dealer_needed(written.trick[0].line, "who led"))
    elif contract and deal.maker_is_known:
        leader = first_leader(deal.variant, contract, deal.dealer or 0)
    rules = trick_rules(deal.variant, trump, deal.sitting_out, deal.names)
    return _judge_tricks(deal, rules, leader, holdings)


def _judge_tricks(
    deal: Findings, rules: TrickRules, leader: int | None, holdings: Holdings
) -> PlayResult:
    held_at_first_lead = holdings.known()
    tricks, impossible = _follow_tricks(deal, rules, leader, holdings)
    if impossible:
        tricks = _before_first_doubtful(tricks, impossible)
    reneges, unproved, is_unjudged = reneges_in(rules, tricks, holdings, held_at_first_lead)
    wrong_takers = [problem for each in tricks if (problem := _wrong_taker(each))]
    caught = {seat for seat, _ in deal.written.renege}
    uncaught = [problem for problem in reneges if problem.seat not in caught]
    if "renege" in deal.written.unreadable:  # That line may have caught any of them.
        uncaught = []
    problems = sorted((*uncaught, *wrong_takers), key=lambda problem: problem.trick or 0)
    # After the first trick, trump decides who leads, and so whose hand a card is looked for in.
    if impossible and impossible.code is Code.CARD_NOT_HELD and impossible.trick != 1:
        impossible = deal.noting_assumed_trump(impossible)
    return PlayResult(
        written=tuple(tricks),
        has_wrong_taker=bool(wrong_takers),
        reneges=tuple(reneges),
        unproved=tuple(unproved),
        house_rules_unjudged=is_unjudged,
        has_impossible_trick=impossible is not None,
        problems=tuple(map(deal.noting_assumed_trump, problems)),
        stop=fatal(impossible) if impossible else None,
    )


def _follow_tricks(
    deal: Findings, rules: TrickRules, leader: int | None, holdings: Holdings
) -> tuple[list[WrittenTrick], Problem | None]:
    """The tricks before the first impossible one, and what is wrong with that one.

    `leader` is None while nobody knows whose lead it is. Only a trick with names can follow then.
    """
    lines, hand_size = deal.written.trick, deal.variant.hand_size
    tricks: list[WrittenTrick] = []
    number = unwritten = 0
    for place, (parsed, line) in enumerate(lines, start=1):
        number += 1
        if parsed.seats and parsed.number and parsed.number > number:  # Some tricks are skipped.
            unwritten += parsed.number - number
            number, leader = parsed.number, None
        elif parsed.seats and parsed.number is None and len(lines) < hand_size:
            # With no number, it may come after any of the tricks that are not written.
            unwritten, leader = hand_size - len(lines), None
        trick = trick_of(rules, parsed.seats[0] if parsed.seats else leader or 0, parsed.cards)
        may_be_short = bool(parsed.seats) or (place == len(lines) and _may_stop_short(deal))
        problem = (
            _shape_problem(rules, parsed, number, may_be_short)
            or _turn_problem(rules, parsed, leader)
            or _take_cards(trick, holdings)
        )
        if problem:
            return tricks, evolve(problem, line=line, trick=number)
        taker = trick.winner
        if deal.assumptions.trust_takers and parsed.taker is not None:
            taker = parsed.taker
        tricks.append(
            WrittenTrick(trick, number, line, taker, parsed.taker, unwritten, parsed.card_lines)
        )
        leader = trick.winner if taker in trick.sitting_out else taker
    return tricks, None


def _may_stop_short(deal: Findings) -> bool:
    """Whether the deal may end in the middle of its last written trick."""
    is_counted_in_full = deal.took is not None and sum(deal.took.value) == deal.variant.hand_size
    is_cut_short = bool(deal.written.renege or deal.written.early_end)
    return is_cut_short or bool(deal.written.log) or (deal.is_last and not is_counted_in_full)


def _take_cards(trick: Trick, holdings: Holdings) -> Problem | None:
    for seat, card in trick.plays:
        if problem := holdings.take(seat, Play(card)):
            return problem
    return None


def _shape_problem(
    rules: TrickRules, parsed: ParsedTrick, number: int, may_be_short: bool
) -> Problem | None:
    """What is wrong with the trick's number, or with its number of cards."""
    variant = rules.variant
    if number > variant.hand_size:
        message = f"This is one trick too many: a deal has {variant.hand_size}."
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=variant.hand_size, found=number)
    if parsed.number not in (None, number):
        message = f"This is trick {number} by the count, not trick {parsed.number}. "
        if (parsed.number or 0) > number:
            message += 'Write the tricks between, or put a name before each card, as in "Ann JS".'
        else:
            message += "Is a trick out of order, or written twice?"
        return Problem(Code.WRONG_TRICK_COUNT, message, expected=number, found=parsed.number)
    size, found = rules.trick_size, len(parsed.cards)
    if found > size or (found < size and not (may_be_short and parsed.taker is None)):
        absent = listed(rules.names[seat] for seat in rules.sitting_out)
        why = f" without {absent}" if absent else ""
        message = f"Trick {number} has {counted(found, 'card')}, but {size} players play{why}."
        return Problem(Code.WRONG_CARD_COUNT, message, expected=size, found=found)
    return None


def _turn_problem(rules: TrickRules, parsed: ParsedTrick, leader: int | None) -> Problem | None:
    names = rules.names
    if not parsed.seats and leader is None:
        message = 'Nothing says who led to this trick. Put a name before each card, as in "Ann JS".'
        return Problem(Code.UNREADABLE, message)
    turns = rules.turns[parsed.seats[0] if leader is None else leader]
    for place, (seat, due) in enumerate(zip(parsed.seats, turns, strict=False)):
        if seat != due:
            why = f"it was {names[due]}'s {'turn' if place else 'lead'}"
            why = f"{names[seat]} sits out" if seat in rules.sitting_out else why
            message = f"{names[seat]} played {parsed.cards[place]} out of turn: {why}."
            return Problem(Code.OUT_OF_TURN, message, seat=seat, expected=due, found=seat)
    return None


def _before_first_doubtful(tricks: list[WrittenTrick], problem: Problem) -> list[WrittenTrick]:
    """The tricks before the first appearance of a card that was played once too often.

    Any of its appearances may be the mistake, so nothing from that trick on can be trusted.
    """
    by_anyone = problem.code is Code.TOO_MANY_COPIES

    def is_sound(each: WrittenTrick) -> bool:
        return not any(
            card in problem.cards and (by_anyone or seat == problem.seat)
            for seat, card in each.trick.plays
        )

    return list(takewhile(is_sound, tricks))


def _wrong_taker(each: WrittenTrick) -> Problem | None:
    trick, taker = each.trick, each.named_taker
    if taker is None or (winner := trick.winner) is None or taker == winner:
        return None
    names, cards = trick.names, dict(trick.plays)
    best, claimed = cards[winner], cards.get(taker)
    if claimed is None:
        why = f"{names[taker]} sits out."
    elif house_rules := rules_with(trick.variant, "trick_winner"):
        why = " ".join([f"{names[winner]} played {best}.", *map(sentence_of, house_rules)])
    elif claimed is best:
        why = "Of equal cards the first played wins."
    else:
        why = f"{best} beats {claimed} in {trick.trump}, with {trick.suit_led} led."
        why += explain_odd_trump(trick.trump, best)
    return Problem(
        Code.WRONG_WINNER,
        f"Trick {each.number} was given to {names[taker]}, but {names[winner]} won it. {why}",
        seat=taker,
        cards=(best,),
        expected=winner,
        found=taker,
        line=each.line,
        trick=each.number,
    )
