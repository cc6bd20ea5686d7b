NAME = compare_sort_insert
SRCS = sort_insert.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
