// random-program SEED: writes RV32IMAC, Zba and Zbb assembly that prints the
// state that it ends in.
//
// It knows nothing of lib/isa, so that assembler and QEMU are independent
// witnesses. Pieces of code run several times, to reach linked blocks; operands
// come from a few registers, so that most depend on one just written; and
// results are folded into s1, so that a wrong one is not simply overwritten.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOOPS = 120, LOOP_LENGTH = 40, DATA_WORDS = 32 };

#define PICK(array) array[below(sizeof(array) / sizeof((array)[0]))]

static unsigned below(size_t limit) { return (unsigned)(lrand48() % limit); }

static uint32_t any_value(void) {
  static const uint32_t edges[] = {0,      1,    31,         32,
                                   0x80,   0xff, 0x8000,     0xffff,
                                   0xff00, ~0u,  0x7fffffff, 0x80000000};
  return below(2) ? PICK(edges) : (uint32_t)mrand48();
}

static int any_immediate(void) {
  return below(2) ? (int)below(64) - 32 : (int)below(4096) - 2048;
}

// s0 and sp point to the data, s1 is the sum, s2 counts laps, and t5 is scratch.
static const char *any_register(void) {
  static const char *const names[] = {"a0", "a1", "a2", "a3", "a0",  "a1",
                                      "a5", "t0", "ra", "t6", "zero"};
  return PICK(names);
}

static void write_arithmetic(const char *rd, const char *rs1, const char *rs2) {
  // clang-format off
  static const char *const binary[] = {
      "add", "add", "add", "add", "sub", "sll", "slt", "sltu", "xor", "srl",
      "sra", "or", "and", "mul", "mulh", "mulhsu", "mulhu", "div", "divu",
      "rem", "remu", "sh1add", "sh2add", "sh3add", "andn", "orn", "xnor", "min",
      "minu", "max", "maxu", "rol", "ror"};
  static const char *const immediate[] = {
      "addi", "addi", "addi", "addi", "slti", "sltiu", "xori", "ori", "andi"};
  static const char *const shifts[] = {"slli", "slli", "srli", "srai", "rori"};
  static const char *const unary[] = {
      "clz", "ctz", "cpop", "sext.b", "sext.h", "zext.h", "orc.b", "rev8"};
  // clang-format on
  unsigned kind = below(12);
  if (kind < 5)
    printf("%s %s, %s, %s\n", PICK(binary), rd, rs1, rs2);
  else if (kind < 8)
    printf("%s %s, %s, %d\n", PICK(immediate), rd, rs1, any_immediate());
  else if (kind < 10)
    printf("%s %s, %s, %u\n", PICK(shifts), rd, rs1, below(32));
  else if (kind < 11)
    printf("%s %s, %s\n", PICK(unary), rd, rs1);
  else
    printf("%s %s, %u\n", below(2) ? "lui" : "auipc", rd,
           any_value() & 0xfffff);
}

static void write_access(const char *value, const char *index) {
  static const char *const names[] = {"lb", "lbu", "lbu", "lh", "lhu", "lw",
                                      "lw", "sb",  "sh",  "sw", "sw"};
  const char *name = PICK(names), *base = below(2) ? "s0" : "sp";
  unsigned size = name[1] == 'w' ? 4 : name[1] == 'h' ? 2 : 1;
  unsigned offset = below(2 * DATA_WORDS / size) * size;
  if (below(3) == 0) {
    printf("andi t5, %s, %d\nadd t5, t5, s0\n", index, 2 * DATA_WORDS - 4);
    base = "t5";
  }
  printf("%s %s, %u(%s)\n", name, value, offset, base);
}

static void write_rarity(const char *rd, const char *rs1) {
  static const char *const amos[] = {"swap", "add", "xor",  "and", "or",
                                     "min",  "max", "minu", "maxu"};
  static const char *const csrs[] = {"csrrw", "csrrs", "csrrc"};
  static const char *const others[] = {"ecall", ".word -1", "fence", "fence.i",
                                       "addi sp, sp, 32\naddi sp, sp, -32"};
  unsigned kind = below(8);
  if (kind < 3)
    printf("amo%s.w %s, %s, (s0)\n", PICK(amos), rd, rs1);
  else if (kind < 4)
    printf("lr.w %s, (s0)\nsc.w t5, %s, (s0)\nadd s1, s1, t5\n", rd, rs1);
  else if (kind < 5)
    printf("%s %s, mscratch, %s\n", PICK(csrs), rd, rs1);
  else if (kind < 6)
    printf("addi a4, sp, %u\nadd s1, s1, a4\n", 4 * below(256));
  else
    puts(PICK(others));
}

// Goes to the next label 1.
static void write_transfer(const char *rd, const char *rs1, const char *rs2) {
  static const char *const branches[] = {"beq", "bne", "beq",  "bne",
                                         "blt", "bge", "bltu", "bgeu"};
  unsigned kind = below(10);
  if (kind < 8)
    printf("%s %s, %s, 1f\n", PICK(branches), rs1, rs2);
  else if (kind < 9)
    printf("jal %s, 1f\n", rd);
  else
    printf("la t5, 1f\njalr %s, %u(t5)\n", rd, below(2));
}

static void write_instruction(void) {
  const char *rd = any_register(), *rs2 = any_register();
  const char *rs1 = below(2) ? rd : any_register();
  unsigned kind = below(32);
  if (kind < 16)
    write_arithmetic(rd, rs1, rs2);
  else if (kind < 24)
    write_access(rd, rs2);
  else if (kind < 28)
    write_transfer(rd, rs1, rs2);
  else if (kind < 31)
    printf("li %s, %d\n", rd, (int32_t)any_value());
  else
    write_rarity(rd, rs1);
  if (below(3) == 0)
    printf("add s1, s1, %s\nrori s1, s1, 7\n", rd);
  if (below(3) == 0)
    puts("1:");
}

int main(int argc, char **argv) {
  srand48(argc > 1 ? strtol(argv[1], NULL, 0) : 0);
  puts("#include \"random-frame.inc\"\nbegin");
  for (int loop = 0; loop < LOOPS; loop++) {
    printf("li s2, %u\n2:\n", 1 + below(8));
    for (unsigned i = 0, length = below(LOOP_LENGTH); i < length; i++)
      write_instruction();
    puts("1: addi s2, s2, -1\nbnez s2, 2b");
  }
  puts("finish");
  for (int i = 0; i < DATA_WORDS; i++)
    printf(".word %u\n", any_value());
  puts("end:");
  return 0;
}
