from nardy_core.records.replay.record cimport Record
from nardy_core.table.stakes cimport Stakes

cdef object written_result

cdef object gain_between(Record game, Record following)
cdef object believed_claim(Record game, object claim, object gain)
cdef int settle_result(Record game, Stakes stakes, object moment, object claim, object gain, Py_ssize_t line) except -1
cdef int check_score(Record game, Record previous, object gain) except -1
