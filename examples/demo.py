"""A deal of each preset, then two things that the library refuses."""

import random

from bideuchre import Game, Phase, presets, sort_cards, validate_deal

NAMES = ("Ann", "Bob", "Cy", "Dee")
rng = random.Random(1)

for variant in presets.ALL:
    names = NAMES[: variant.players]
    game = Game(variant, seed=1, names=names).apply("deal")
    while game.phase is not Phase.DEAL and not game.is_over:
        game = game.apply(rng.choice(game.legal_actions()[:12]))
    deal = game.deals[-1]
    print(f"\n{variant}: {names[deal.dealer]} deals")
    for name, hand in zip(names, deal.dealt, strict=True):
        print(f"  {name:4}", *sort_cards(hand))
    for seat, action in deal.history:
        if action.phase is not Phase.PLAY:
            print(f"  {names[seat]}: {action}")
    for trick in deal.tricks:
        plays = ", ".join(f"{names[seat]} {card}" for seat, card in trick.plays)
        print(f"  {plays}: {names[trick.winner or 0]} takes it")
    print(" ", deal.score.reason if deal.score else "Thrown in.")

hands = [
    "JD JH AH KH AS KS QC QC",
    "JD QH AD KD JS QS AC KC",
    "JH AH QD QD AS JS JC KC",
    "KH QH AD KD KS QS AC JC",
]
print("\nAn impossible deal:")
print(validate_deal("ontario", [*hands[:3], hands[3].replace("QS", "QC")], names=NAMES))

game = Game("ontario", dealer=3, names=NAMES).deal_cards(hands)
for text in ("4 hearts", "pass", "pass", "pass", "play AH"):
    game = game.apply(text)
print("\nA renege:")
print(game.check("play AD"))
