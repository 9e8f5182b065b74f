cimport cython
from .board cimport Board, u64
from .move_ordering cimport MoveOrdering
from .quick_tricks cimport QuickTricks
from .transposition_table cimport TranspositionTable

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef QuickTricks quick_tricks
    cdef MoveOrdering ordering
    cdef readonly TranspositionTable table
    cdef object checkpoint
    cdef readonly long long work
    cdef long long next_checkpoint

    cpdef bint can_take(self, int need) except -1
    cpdef bint can_take_after(self, int card, int need) except -1
    cpdef int likeliest_card(self) noexcept
    cdef bint _search_new_trick(self, int need) except -1
    @cython.locals(decisive=u64, refuted=u64, wanted=bint)
    cdef bint _search_moves(self, int need) except -1
    cdef inline u64 _refuted_with(self, int card) noexcept
