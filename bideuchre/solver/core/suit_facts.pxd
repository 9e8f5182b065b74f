cimport cython
from .board cimport Board, u64
from .quick_tricks cimport QuickTricks

@cython.final
cdef class SuitFacts:
    cdef Board board
    cdef QuickTricks quick_tricks
    cdef u64 limits
    cdef u64[MAX_TRICKS + 1][SUITS] pattern, rank_digits
    cdef u64[SLOTS * FACT_WORDS] cache

    @cython.locals(limits=u64, tag=u64, slot=int)
    cdef inline void read(self) noexcept
    cdef inline int limit(self, int shift, int side) noexcept
    @cython.locals(pattern=u64, rank_digits=u64, holders=int)
    cdef void _write_pattern(self, int suit, int slot) noexcept
    cdef int _limits(self, int suit, int side) noexcept
