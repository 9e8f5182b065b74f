"""How to mend a record, in the words of the form that it came in: text, a score pad or data.

One referee judges all three forms. Where its message says what to add, it takes the words from
here, so that it never tells a program to add a line, or a scorekeeper to add a key.
"""

from attrs import evolve, frozen


@frozen(kw_only=True)
class Advice:
    """Each attribute is named for what the record lacks. Some are format strings."""

    deal: str
    dealer: str
    contract: str
    players: str
    teams: str
    trump: str
    renege: str
    result: str
    tricks: str


FOR_TEXT = Advice(
    deal='A deal needs hands, "Bids:" or "Contract:", and a score pad needs a header row with a '
    '"Bid" column.',
    dealer='Add "Dealer:" above.',
    contract='Add "Bids:" or "Contract:".',
    players='At the top, list everyone clockwise, as in "Players: Ann, Bob, Cy, Dee".',
    teams=' If it is a team, name the teams in a "Teams:" line.',
    trump='there is no "Trump:" line',
    renege='add the line "Renege: {name}"',
    result="stops after {played} of its {tricks}, so it has no score. Write the rest, or give the "
    'tricks taken after "Took:".',
    tricks='after "Took:"',
)
FOR_A_PAD = evolve(
    FOR_TEXT,
    contract="Fill in the bid.",
    result="has a bid but no result. Fill in its tricks or its scores.",
    tricks="in the Tricks column",
)
FOR_DATA = Advice(
    deal='A deal needs "hands", "actions" or "contract".',
    dealer='Give the deal a "dealer".',
    contract='Give the deal its "actions" or its "contract".',
    players='List everyone clockwise in "players".',
    teams="",
    trump='"actions" names no other',
    renege='give the deal the "ruling" "Renege: {name}"',
    result='stops after {played} of its {tricks}, so it has no score. Give the rest in "actions", '
    'or the tricks taken in "took".',
    tricks='in "took"',
)
