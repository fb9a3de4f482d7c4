# The libraries of `interlab class`, beyond those in instructor.mk. A student's kit has neither file.

EXTRA_LIBS += -lcsv -lyaml
