cimport cython
from .board cimport Board, u64

@cython.final
cdef class TranspositionTable:
    cdef Board board
    cdef readonly int used, capacity
    cdef unsigned int buckets
    cdef int max_depth
    cdef int[::1] first_entry, next_entry, headers
    cdef u64[::1] filters, keys
    cdef int[MAX_TRICKS + 1][SUITS] live_ranks
    cdef u64[MAX_TRICKS + 1][SUITS] pattern
    cdef u64[FIELD_MASK + 1] depth_mask

    cdef int look_up(self, int need) noexcept
    @cython.locals(header=int, quick_filter=u64)
    cdef void store(self, int need, bint made) noexcept
    cdef inline int _bucket(self, int need) noexcept
    @cython.locals(pattern=u64, summary=u64)
    cdef inline u64 _encode_position(self) noexcept
    cdef inline bint _matches(self, int entry, int need) noexcept
    cdef inline void _restore_decisive(self, int header) noexcept
    cdef void _clear(self) noexcept
