cimport cython
from .board cimport Board, u64
from .move_ordering cimport MoveOrdering
from .quick_tricks cimport QuickTricks
from .suit_facts cimport SuitFacts
from .transposition_table cimport TranspositionTable

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef QuickTricks quick_tricks
    cdef MoveOrdering ordering
    cdef SuitFacts facts
    cdef readonly TranspositionTable table
    cdef object checkpoint
    cdef readonly long long work
    cdef long long next_checkpoint

    cpdef bint can_take(self, int need) except -1
    cpdef bint can_take_after(self, int card, int need) except -1
    cpdef int likeliest_card(self) noexcept
    cdef bint _search_new_trick(self, int need) except -1
    @cython.locals(may_cash=bint)
    cdef inline int _count_sure_tricks(self, int need) noexcept
    @cython.locals(decisive=u64, winners=u64, failed=u64, refuted=u64, move=int, wanted=bint)
    cdef bint _search_moves(self, int need) except -1
    cdef inline u64 _rest_of_run(self, int card) noexcept
    cdef inline u64 _no_better_than(self, int card) noexcept
    cdef inline u64 _refuted_with(self, int card) noexcept
