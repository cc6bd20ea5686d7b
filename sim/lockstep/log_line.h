// One line of a commit log in Spike's format:
//
//   core   0: 3 0x80000004 (0x0182a283) x5  0x80000000 mem 0x80001018

#ifndef RISCVI_SIM_LOCKSTEP_LOG_LINE_H
#define RISCVI_SIM_LOCKSTEP_LOG_LINE_H

#include <stdbool.h>
#include <stdint.h>

// What the line does not mention is zero.
typedef struct {
  uint32_t pc, word;
  uint32_t rd, rd_value;
  bool loads;
  uint32_t store_size; // in bytes, which the number of digits gives
  uint32_t address, data;
} LogLine;

// False if the text is not a commit. Letter case and line ends do not matter.
bool log_line_parse(const char *text, LogLine *line);

#endif
