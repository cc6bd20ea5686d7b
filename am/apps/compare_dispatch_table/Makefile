NAME = compare_dispatch_table
SRCS = dispatch_table.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
