cimport cython
from .board cimport Board, u64

@cython.final
cdef class MoveOrdering:
    cdef Board board
    cdef int[MAX_PLIES][RANKS] moves, equivalents, weights
    cdef int[MAX_TRICKS + 1][MAX_SEATS] killer_lead
    cdef int[MAX_PLIES] history_slot
    cdef unsigned char[::1] history

    cdef void remember(self, int card) noexcept
    @cython.locals(must_follow=bint)
    cdef int generate_moves(self) noexcept
    @cython.locals(key=u64)
    cdef inline int _hash_choice(self, int seat, bint must_follow) noexcept
    @cython.locals(is_discard=bint)
    cdef inline int _add_suit(self, int seat, int suit, int count) noexcept
    cdef inline void _insert(self, int count, int card, int equivalents, int weight) noexcept
    @cython.locals(is_beaten=bint, has_twin=bint, may_ruff=bint)
    cdef inline int _lead_weight(self, int seat, int card) noexcept
    cdef inline int _follow_weight(self, int seat, int card) noexcept
    cdef inline int _likely_winner(self, int seat, int led, int best, int side) noexcept
    cdef inline bint _can_beat(self, int seat, int led, int best) noexcept
    cdef inline int _strongest(self, int seat, int led) noexcept
