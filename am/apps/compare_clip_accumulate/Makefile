NAME = compare_clip_accumulate
SRCS = clip_accumulate.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
