NAME = compare_select_minmax
SRCS = select_minmax.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
