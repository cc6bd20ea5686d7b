NAME = llama2
SRCS = main.c checkpoint.c sampler.c tokenizer.c transformer.c ../input.c
STANDARD_MAIN = yes

# `make test` needs no download: it runs a tiny model that golden.py writes.
data = $(call quoted,$(BUILD_DIR))
TEST = ./golden.py $(data) && \
  $(RUN) --dir $(data) -- -t 0 -i 'to be' --tokens > $(data)/tokens.txt && \
  diff $(data)/golden.txt $(data)/tokens.txt && echo "all tokens match golden.txt"

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
