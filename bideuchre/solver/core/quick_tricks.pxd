cimport cython
from .board cimport Board

@cython.final
cdef class QuickTricks:
    cdef Board board
    cdef int suits_cashed

    cdef int cashed(self, int seat, int want) noexcept
    @cython.locals(is_sure=bint, may_ruff=bint, ties_lose=bint, other=int)
    cdef inline int _entry(self, int seat, int partner, int drawn) noexcept
    cdef inline int _side_suits(self, int seat, int drawn, int want) noexcept
    @cython.locals(ties_win=bint)
    cdef inline int _run(self, int seat, int suit, int most) noexcept
    cdef int most_cashed(self, int side, int suit) noexcept
    @cython.locals(is_long_enough=bint)
    cdef bint has_trump_tricks(self, int side, int want) noexcept
    cdef inline bint _outnumbers(self, int seat, int want) noexcept
    cdef inline int _cards_above(self, int seat, int suit, int rank, int most) noexcept
