cimport cython

ctypedef unsigned long long u64

cdef bytes BEST_RANKS

@cython.final
cdef class Board:
    cdef readonly int seats, trump, ply, turn, tricks_left, taken
    cdef const unsigned char* best_rank
    cdef int[MAX_SEATS] side
    cdef int[SUITS + 1][MAX_SEATS] holding, length, top
    cdef int[MAX_PLIES] to_act, winner, played, led, best
    cdef bint[MAX_PLIES] won_by_rank
    cdef int[MAX_SEATS][CARDS] copies
    cdef u64[2] shape
    cdef u64[SUITS] state
    cdef int[SUITS + 1] holders
    cdef u64[MAX_SEATS][CARDS] state_unit
    cdef u64[CARDS] bit
    cdef u64 decisive, winners

    @cython.locals(is_same_suit=bint)
    cpdef void play(self, int card) noexcept
    cpdef void take_back(self) noexcept
    cdef inline bint beats(self, int card, int best) noexcept
    cdef inline void _add_card(self, int seat, int card) noexcept
    cdef inline void _remove_card(self, int seat, int card) noexcept
    cdef inline u64 _shape_unit(self, int seat, int suit) noexcept
