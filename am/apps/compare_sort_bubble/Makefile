NAME = compare_sort_bubble
SRCS = sort_bubble.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
