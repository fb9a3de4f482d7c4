include ../chapter.mk
