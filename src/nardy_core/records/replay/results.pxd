from nardy_core.records.replay.transcript cimport Transcript
from nardy_core.table.stakes cimport Stakes

cdef object written_result(object winner, object points)
cdef object gain_between(Transcript game, Transcript following)
cdef object believed_claim(Transcript game, object claim, object gain)
cdef int settle_result(Transcript game, Stakes stakes, moment, claim, gain, Py_ssize_t line) except -1
cdef int check_score(Transcript game, Transcript previous, object gain) except -1
