NAME = llama2
SRCS = main.c checkpoint.c sampler.c tokenizer.c transformer.c ../input.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
