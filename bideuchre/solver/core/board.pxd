cimport cython

ctypedef unsigned long long u64

cdef bytes LOWEST_BITS

@cython.final
cdef class Board:
    cdef readonly int seats, trump, owners_width, ply, turn, tricks_left, taken
    cdef const unsigned char* lowest
    cdef int[8] side
    cdef int[40] held, length, top
    cdef int[128] to_act, winner, played, led, best
    cdef bint[128] won_by_rank
    cdef int[512] count
    cdef u64[2] shape
    cdef u64[8] digit
    cdef u64[64] bit, owners
    cdef u64 decisive

    cpdef void play(self, int card) noexcept
    cpdef void take_back(self) noexcept
    cdef inline bint beats(self, int card, int best) noexcept
    cdef inline void _give(self, int seat, int card) noexcept
    cdef inline void _take(self, int seat, int card) noexcept
