cimport cython
from .board cimport Board, u64
from .card_weights cimport CardWeights

@cython.final
cdef class MoveOrdering:
    cdef Board board
    cdef CardWeights weights
    cdef int[MAX_PLIES][MOVES_ROOM] moves, sources
    cdef int[SLOTS * RANKS] cached
    cdef short[SLOTS * RANKS] learned
    cdef u64[SLOTS] slot_state, slot_context
    cdef int[MAX_TRICKS + 1][MAX_SEATS] killer_lead
    cdef int[MAX_PLIES] history_slot
    cdef unsigned char[HISTORY_SLOTS] history

    @cython.locals(trick=int, count=int)
    cdef inline int generate_moves(self) noexcept
    @cython.locals(best=int)
    cdef inline int best_below(self, int count, int limit) noexcept
    @cython.locals(is_lead=bint)
    cdef inline void reward(self, int count, int worked, u64 failed) noexcept
    @cython.locals(key=u64, seat=int, count=int, bonus=int)
    cdef inline int _generate_leads(self) noexcept
    @cython.locals(slot=int, start=int)
    cdef inline int _add_suit(self, int seat, int suit, u64 context, int count) noexcept
    cdef inline void _copy_move(self, int source, int place) noexcept
    cdef void _list_moves(self, int seat, int suit, int start) noexcept
