cimport cython
from .board cimport Board

@cython.final
cdef class CardWeights:
    cdef Board board
    cdef int kind, partners, theirs, nexts, their_cards, suit_weight
    cdef bint may_be_ruffed

    @cython.locals(weight=int, ruffs=bint, next_ruffs=bint, partner_ruffs=bint, later_ruffs=bint)
    cdef void _weigh_the_suit(self, int seat, int suit) noexcept
    cdef void look_at(self, int seat, int suit) noexcept
    cdef inline int weight(self, int seat, int card) noexcept
    cdef inline int _of(self, (int, int, int) weights) noexcept
    @cython.locals(weight=int, is_won=bint)
    cdef inline int _lead(self, int seat, int card) noexcept
    @cython.locals(is_ours=bint)
    cdef inline int _follow(self, int seat, int card) noexcept
    cdef inline int likely_winner(self, int seat, int led, int best, int side) noexcept
    cdef inline bint _can_beat(self, int seat, int led, int best) noexcept
    cdef inline int _strongest(self, int seat, int led) noexcept

cdef int _count(int ranks) noexcept
cdef int _above(int ranks, int rank) noexcept
