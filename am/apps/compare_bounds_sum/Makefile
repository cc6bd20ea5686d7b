NAME = compare_bounds_sum
SRCS = bounds_sum.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
