NAME = yolo_layer0
SRCS = main.c driver.c layer.c ../input.c
STANDARD_MAIN = yes

# `make test` runs seeded inputs both ways, or the one way that mainargs names.
data = $(call quoted,$(BUILD_DIR))
bin = $$(dirname "$$(readlink -f "$$(command -v $(RISCVI))")")
TEST = ./golden.py $(data) --seed 1 && \
  for way in $(or $(mainargs),accelerator cpu); do \
    $(RUN) --dir $(data) --device "$(bin)/../lib/riscvi/yolo-accelerator.so" \
      -- $$way || exit; \
  done

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
