cimport cython
from .board cimport Board, u64
from .suit_facts cimport SuitFacts

@cython.final
cdef class TranspositionTable:
    cdef Board board
    cdef SuitFacts facts
    cdef readonly int used, capacity
    cdef unsigned int buckets
    cdef int[::1] first_entry
    cdef u64[::1] links, bodies

    @cython.locals(start=u64, entry=int, link=int, previous=int, passes=bint)
    cdef inline int look_up(self, int need) noexcept
    @cython.locals(header=u64, start=u64, start_mask=u64, depth=int, entry=int, link=int, body=int)
    cdef void store(self, int need, bint made) noexcept
    cdef inline int _bucket(self, int need) noexcept
    @cython.locals(header=int, shape=int)
    cdef inline bint _matches(self, int body, int need) noexcept
    @cython.locals(depth=int, last=int)
    cdef inline int _answer(self, u64 header) noexcept
    cdef void _clear(self) noexcept
