NAME = compare_memcopy_checksum
SRCS = memcopy_checksum.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
