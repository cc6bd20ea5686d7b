// Brackets for an assembly function: a section of its own, so that the linker
// can drop it, and an alignment that mtvec accepts.

.macro function name, binding=globl
  .section .text.\name, "ax"
  .balign 4
  .\binding \name
  .type \name, @function
\name:
.endm

.macro end_function name
  .size \name, . - \name
.endm
