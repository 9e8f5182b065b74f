cimport cython
from .board cimport Board, u64
from .bounds cimport Bounds
from .ordering cimport Ordering
from .table cimport Table

@cython.final
cdef class Search:
    cdef readonly Board board
    cdef Bounds bounds
    cdef Ordering ordering
    cdef readonly Table table
    cdef object pause
    cdef readonly long long work
    cdef long long next_pause

    cpdef bint can_take(self, int need) except -1
    cpdef bint can_take_after(self, int card, int need) except -1
    cpdef int likeliest_card(self) noexcept
    cdef bint _from_the_lead(self, int need) except -1
    @cython.locals(decisive=u64, failed=u64, wanted=bint)
    cdef bint _by_any_card(self, int need) except -1
    cdef inline u64 _as_good_as(self, int card) noexcept
