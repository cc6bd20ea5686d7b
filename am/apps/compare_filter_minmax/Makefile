NAME = compare_filter_minmax
SRCS = filter_minmax.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
