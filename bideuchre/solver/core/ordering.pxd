cimport cython
from .board cimport Board, u64

cdef unsigned int _SLOTS

@cython.final
cdef class Ordering:
    cdef Board board
    cdef int[2048] cards, alike, promise
    cdef int[128] last_good_lead, slot
    cdef unsigned char[::1] last_good_card

    cdef void remember(self, int card) noexcept
    @cython.locals(must_follow=bint)
    cdef int list_cards(self) noexcept
    @cython.locals(key=u64)
    cdef inline int _slot(self, int seat, bint must_follow) noexcept
    cdef inline int _list_suit(self, int seat, int suit, int listed) noexcept
    cdef inline void _insert(self, int listed, int card, int alike, int promise) noexcept
    @cython.locals(is_beaten=bint, has_twin=bint, may_ruff=bint)
    cdef inline int _as_lead(self, int seat, int card) noexcept
    cdef inline int _as_follow(self, int seat, int card) noexcept
    cdef inline int _taken_by(self, int seat, int led, int best, int side) noexcept
    cdef inline bint _can_beat(self, int seat, int led, int best) noexcept
    cdef inline int _strongest(self, int seat, int led) noexcept
