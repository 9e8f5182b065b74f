cimport cython
from .board cimport Board, u64

@cython.final
cdef class Table:
    cdef Board board
    cdef readonly int used, capacity
    cdef unsigned int chains
    cdef int deepest
    cdef int[::1] heads, links, facts
    cdef u64[::1] glances, details
    cdef int[64] live
    cdef u64[64] pattern
    cdef u64[16] mask

    cdef int look_up(self, int need) noexcept
    @cython.locals(facts=int, glance=u64)
    cdef void store(self, int need, bint made) noexcept
    cdef inline int _chain(self, int need) noexcept
    @cython.locals(pattern=u64, glance=u64)
    cdef inline u64 _describe(self, int at) noexcept
    cdef inline bint _settles(self, int entry, int at, int need) noexcept
    cdef inline void _mark_decisive(self, int facts, int at) noexcept
    cdef void _forget(self) noexcept
