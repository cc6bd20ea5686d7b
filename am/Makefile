# Builds and runs AbstractMachine applications, by way of `riscvi`.
#
# An application's Makefile sets NAME and SRCS, and includes this file:
#     make AM_HOME=/path/to/am ARCH=riscvi32r-sim run mainargs=ARGS
# Run directly, it does the same for one of the applications in apps/:
#     make -C am APP=compare_array_max test
#
# docs/runtime.md lists the targets and variables. make splits words at spaces,
# so paths here are relative, or go through the shell's "$PWD".

.DEFAULT_GOAL := image
.PHONY: image run test gdb clean riscvi-describe

ifndef NAME #===--- Run directly ------------------------------------------===#

# APP may end in _rv32r or _riscvi, to choose the ISA.
app := $(patsubst %_riscvi,%,$(APP:%_rv32r=%))
apps := $(patsubst apps/%/Makefile,%,$(wildcard apps/*/Makefile))
ifneq ($(words $(filter $(app),$(apps))),1)
  $(error Set NAME and SRCS before including this file, or APP to one of: $(apps))
endif

image run test gdb clean riscvi-describe:
	@$(MAKE) --no-print-directory -C apps/$(app) AM_HOME=../.. $@ \
	  $(if $(filter %_rv32r,$(APP)),ARCH=rv32r-$(lastword sim $(filter rtl,$(subst -, ,$(ARCH)))))

else #===--- Included by an application -----------------------------------===#

ARCH ?= riscvi32r-sim
archs := riscvi32r-sim rv32r-sim riscvi32r-rtl rv32r-rtl

# In an installation, in a checkout, or else on PATH.
RISCVI ?= $(shell for path in ../../../bin ../build/bin; do \
  test -x $(AM_HOME)/$$path/riscvi && echo '$(AM_HOME)'/$$path/riscvi && exit; \
  done; echo riscvi)

ifeq ($(filter clean riscvi-describe,$(MAKECMDGOALS)),)
  ifneq ($(words $(filter $(ARCH),$(archs))),1)
    $(error ARCH is "$(ARCH)", which is none of: $(archs))
  endif
endif
ifneq ($(MAKECMDGOALS),clean)
  ifeq ($(strip $(SRCS)),)
    $(error $(NAME) has no SRCS)
  endif
  ifneq ($(filter-out am klib,$(LIBS)),)
    $(error LIBS has $(filter-out am klib,$(LIBS)): add its sources to SRCS)
  endif
endif

ISA := riscv32
PLATFORM := $(lastword $(subst -, ,$(ARCH)))
baseline := $(filter rv32r-%,$(ARCH))

WORK_DIR := $(CURDIR)
BUILD_DIR ?= build
IMAGE = $(BUILD_DIR)/$(NAME)_$(if $(baseline),rv32r,riscvi)

# $(call quoted,TEXT) is one word to the shell, whatever TEXT holds.
quoted = '$(subst ','\'',$1)'
absolute = $(foreach path,$1,$(if $(filter /%,$(path)),,"$$PWD"/)$(path))
absolute_includes = $(foreach flag,$1,\
  $(if $(filter-out -I,$(filter -I%,$(flag))),-I$(call absolute,$(flag:-I%=%)),$(flag)))

# One call compiles every source, so a mix of languages can have no -std.
cxx_sources = $(filter %.cc %.cpp,$(SRCS))
flags = $(CFLAGS) $(if $(cxx_sources),$(CXXFLAGS)) $(if $(filter %.S,$(SRCS)),$(ASFLAGS))
language_flags = $(if $(and $(cxx_sources),$(filter %.c,$(SRCS))),\
  $(filter-out -std=%,$(flags)),$(flags))

cc_arguments = $(if $(STANDARD_MAIN),,--am) \
  $(call absolute_includes,$(addprefix -I,$(INC_PATH) include) $(language_flags)) \
  $(call absolute,$(SRCS) $(LINKAGE)) $(addprefix -Xlinker ,$(LDFLAGS))

# AM's main takes mainargs as it is; a standard main takes its words.
program_arguments = $(if $(STANDARD_MAIN),$(mainargs),\
  $(if $(mainargs),$(call quoted,$(mainargs))))
run_image = $(RISCVI) run $(if $(filter rtl,$(PLATFORM)),--rtl) \
  $(call quoted,$(IMAGE).elf) $(RISCVI_RUNFLAGS)

# Always built afresh: the compiler changes here as often as the sources do.
image: $(SRCS) $(LINKAGE)
	@mkdir -p $(call quoted,$(BUILD_DIR))
	@$(RISCVI) cc --mode $(if $(baseline),base,llvm) -g $(cc_arguments) \
	  $(RISCVI_CCFLAGS) -o $(call quoted,$(IMAGE).elf)
	@llvm-objcopy-19 -O binary $(call quoted,$(IMAGE).elf) $(call quoted,$(IMAGE).bin)

# Either fails unless the program halts with code 0.
run test: image
	@$(run_image) -- $(program_arguments)

GDB_PORT ?= 1234
gdb: image
	@$(run_image) --gdb $(GDB_PORT) -- $(program_arguments)

clean:
	rm -rf $(call quoted,$(BUILD_DIR))

# What `riscvi` asks of a folder: NAME, then an argument of `riscvi cc` a line.
riscvi-describe: $(SRCS) $(LINKAGE)
	@printf '%s\n' $(call quoted,$(NAME)) $(cc_arguments)

endif
