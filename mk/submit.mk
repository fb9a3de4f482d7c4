# `interlab submit` writes its zip with libarchive.

EXTRA_LIBS += -larchive
