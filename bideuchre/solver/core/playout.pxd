cimport cython
from .board cimport Board, u64

@cython.final
cdef class Playout:
    cdef Board board
    cdef u64 state
    cdef int[RANKS] legal

    cpdef int makers_tricks(self) noexcept
    @cython.locals(must_follow=bint)
    cdef inline int _list_legal_cards(self) noexcept
    @cython.locals(state=u64)
    cdef inline int _random_below(self, int count) noexcept
