// A toy CPU that checks itself against libriscvi_nemu.so, as NEMU checks itself
// against its own reference: one instruction on each, and compare the
// registers.
//
//   cc difftest.c -o difftest && ./difftest PREFIX/lib/libriscvi_nemu.so

#include <dlfcn.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define RESET_VECTOR 0x80000000u

enum { TO_DUT = false, TO_REF = true };

typedef struct {
  uint32_t gpr[32], pc;
} Cpu;

typedef struct {
  void (*init)(int port);
  void (*copy_memory)(uint32_t address, void *bytes, size_t size, bool to_ref);
  void (*copy_registers)(void *cpu, bool to_ref);
  void (*execute)(uint64_t count);
} Reference;

static uint32_t image[] = {
    0xffb00593, // addi a1, zero, -5
    0x00300613, // addi a2, zero, 3
    0x00c5a50b, // min a0, a1, a2
    0x00550513, // addi a0, a0, 5
    0x00100073, // ebreak
};

// Gives false at the ebreak.
static bool step(Cpu *cpu) {
  enum { ADDI = 0x0013, MIN = 0x200b, EBREAK = 0x0073 };
  uint32_t word = image[(cpu->pc - RESET_VECTOR) / 4], name = word & 0x707f;
  uint32_t *rd = &cpu->gpr[word >> 7 & 31];
  uint32_t rs1 = cpu->gpr[word >> 15 & 31], rs2 = cpu->gpr[word >> 20 & 31];
  if (name == ADDI)
    *rd = rs1 + (uint32_t)((int32_t)word >> 20);
  else if (name == MIN)
    *rd = (int32_t)rs1 < (int32_t)rs2 ? rs1 : rs2;
  cpu->gpr[0] = 0;
  cpu->pc += 4;
  return name != EBREAK;
}

static bool agrees(const Reference *reference) {
  Cpu cpu = {.pc = RESET_VECTOR}, expected;
  reference->init(0);
  reference->copy_memory(RESET_VECTOR, image, sizeof image, TO_REF);
  reference->copy_registers(&cpu, TO_REF);
  for (bool running = true; running;) {
    uint32_t pc = cpu.pc;
    running = step(&cpu);
    reference->execute(1);
    reference->copy_registers(&expected, TO_DUT);
    if (memcmp(&cpu, &expected, sizeof cpu) != 0) {
      printf("the registers differ after 0x%08x\n", pc);
      return false;
    }
  }
  printf("both end with a0 = %u\n", cpu.gpr[10]);
  return true;
}

int main(int argc, char **argv) {
  void *library = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
  if (!library) {
    fprintf(stderr, "%s\n", argc == 2 ? dlerror() : "usage: difftest LIBRARY");
    return 2;
  }
  Reference reference = {
      dlsym(library, "difftest_init"), dlsym(library, "difftest_memcpy"),
      dlsym(library, "difftest_regcpy"), dlsym(library, "difftest_exec")};
  return agrees(&reference) ? 0 : 1;
}
