NAME = compare_array_max
SRCS = array_max.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
