cimport cython
from .board cimport Board

@cython.final
cdef class Ordering:
    cdef Board board
    cdef int[2048] cards, alike, promise
    cdef int[128] last_good_lead

    cdef int list_cards(self) noexcept
    cdef inline int _list_suit(self, int seat, int suit, int listed) noexcept
    cdef inline void _insert(self, int listed, int card, int alike, int promise) noexcept
    @cython.locals(is_beaten=bint, has_twin=bint)
    cdef inline int _as_lead(self, int seat, int card) noexcept
    cdef inline int _as_follow(self, int seat, int card) noexcept
    cdef inline int _taken_by(self, int seat, int led, int best, int side) noexcept
    cdef inline bint _can_beat(self, int seat, int led, int best) noexcept
    cdef inline int _strongest(self, int seat, int led) noexcept
