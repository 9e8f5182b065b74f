"""The search. It is plain Python, and the `.pxd` files give Cython the C types to compile it by.

Here a card is `16 * suit + place`: the suit that it plays as, and its place from 0, the best.
Seats that sit out are left out, and side 1 is the makers. A set of cards is a mask of bits.
"""
