"""The double-dummy search, on numbered cards.

`search` is a null-window alpha-beta search: it answers only yes or no to "can the makers take *n*
tricks?", and its caller asks for one *n* after another. These keep it small and quick:

- `quick_tricks` settles many positions with no search, by counting the sure winners.
- `transposition_table` remembers the answers. As in Ginsberg's partition search, an entry leaves
  out the low cards that did not affect its answer, and so covers many positions.
- `suit_facts` caches what those two need to know about each suit.
- `move_ordering` tries the likeliest card first, and only one of any equivalent cards. How likely a
  card is comes from `card_weights`, with the fitted numbers in `weights`.
- `board` plays a card and takes it back in place, so that nothing is copied.

`layout` says how cards and seats are numbered, and `playout` plays random cards on the same board.

These modules are plain Python, and run as they are. The build also joins them into one module,
which Cython compiles with the C types in the `.pxd` files. The build replaces each `Final` constant
by its value, so a name for a number costs nothing. No two of these modules may define the same
name, and no state outlives a search.
"""
