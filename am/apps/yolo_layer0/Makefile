NAME = yolo_layer0
SRCS = main.c driver.c layer.c ../input.c
STANDARD_MAIN = yes

AM_HOME ?= ../..
include $(AM_HOME)/Makefile
