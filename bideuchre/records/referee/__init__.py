"""The referee: it checks a parsed record against the rules, and scores it.

It cannot simply replay the record with `Deal`, because a record may leave out hands or moves, and
because a real table plays on after a renege. So it follows each deal by itself, and asks the
folders of the rules about each step on the way.

A deal goes through four steps. Each takes the `Findings` so far and returns its own result:

1. `bidding` checks the hands and the auction, and finds the contract.
2. `preparation` checks the naming of trump, the declarations, the discards and the gifts.
3. `play` checks the tricks. `holdings` tracks who can hold which cards, and `reneges` proves
   reneges.
4. `result` finds how many tricks each team took, and judges a deal that ended early.

For an app's log, `log` first checks the order of the actions, and what the app claims about them.
Before the last step, `table_rules` replays a whole deal for the house rules that see the table.

Like a compiler, the referee recovers from an error and goes on, so that one mistake is reported
once and not again through its consequences. `interpretation` retries a deal that contradicts itself
under other assumptions, and keeps the one with the fewest problems. `deal_points` and `totals` then
score the game twice: as it should be, and as the table wrote it down. A written number is reported
only if it follows from neither. `referee` runs all this and builds the report.
"""
