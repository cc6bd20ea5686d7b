// An instruction as data: its bits, its assembly, and what it does.
//
// A row is made from a description, and nothing in it is stated twice: the
// ports, the class and the counts are all read off the behaviour.

#ifndef RISCVI_LIB_ISA_ROW_H
#define RISCVI_LIB_ISA_ROW_H

#include "lib/isa/ir.h"

// What one instruction may have.
enum {
  ISA_MAX_OPERANDS = 10,
  ISA_MAX_SLICES = 8, // of one operand
  ISA_MAX_PORTS = 32,
  ISA_MAX_ACCESSES = 64,
  ISA_MAX_CELL_WRITES = 256,
  ISA_MAX_NODES = 1 << 15,
};

// Where an IsaInsn holds an operand. Those that play a part in the standard
// formats have a place by that name, whatever the description calls them.
typedef enum {
  ISA_RD,
  ISA_RS1,
  ISA_RS2,
  ISA_RS3,
  ISA_IMM, // the target, or else the first immediate
  ISA_CSR,
  ISA_FIRST_SPARE_SLOT,
  ISA_SLOTS = ISA_FIRST_SPARE_SLOT + ISA_MAX_OPERANDS,
} IsaSlot;

typedef enum {
  ISA_REGISTER,
  ISA_IMMEDIATE,
  ISA_TARGET, // an offset from the instruction
  ISA_CSR_NUMBER,
} IsaOperandKind;

// `width` bits of a value from bit `from` sit in the word from bit `at`.
typedef struct {
  uint8_t at, width, from;
} IsaSlice;

// A field of the encoding.
typedef struct {
  const char *name;
  IsaOperandKind kind;
  IsaSlot slot;
  int32_t min, max, step; // it takes min, min + step, ... max
  int32_t unit;           // of a target, in bytes
  // The behaviour reads the field itself. For a register, that means that it
  // may matter which one it is: x0, or the same as another operand's.
  bool is_value;
  uint8_t slice_count;
  IsaSlice slices[ISA_MAX_SLICES];
} IsaOperand;

// A piece of the assembly after the mnemonic: `text`, and then an operand as
// value * scale + bias. The last piece has no operand.
typedef struct {
  const char *text;
  const IsaOperand *operand;
  int32_t scale, bias;
} IsaSyntax;

// A register that an instruction reads or writes. A pair is two ports on one
// operand, and a port with no operand is always registers[0].
typedef struct {
  const IsaOperand *operand;
  uint8_t registers[32]; // by the operand's value
  bool read, written;
  bool conditional; // it is written, but not every time
  bool is_signed;   // the description reads or writes it as a signed word
} IsaPort;

typedef enum {
  // The simple classes: plain registers, at most one immediate and one effect
  // that always happens, apart from a branch's.
  ISA_ALU,
  ISA_LOAD,
  ISA_STORE,
  ISA_BRANCH,
  ISA_COMPOUND, // any other behaviour
  // The rest are standard instructions, to which the hart adds rules.
  ISA_JUMP, // a compressed one links 2 bytes on
  ISA_AMO,
  ISA_LOAD_RESERVED,
  ISA_STORE_CONDITIONAL,
  // These have ports, but their behaviour is the hart's alone.
  ISA_FENCE,
  ISA_CSR_SWAP,   // always writes the CSR
  ISA_CSR_UPDATE, // writes it unless the source field is zero
  ISA_ECALL,
  ISA_EBREAK,
  ISA_MRET,
  ISA_WFI,
} IsaClass;

typedef struct {
  const char *extension; // "m", "xdsp"
  const char *name;      // as in assembly, where several rows may share it
  const char *mnemonic;  // the key in reports: "add", "xvi.dsp.mac"
  const char *id;        // a C identifier: "dsp_mac"
  const char *where;     // "dir/xdsp.core_desc:12:5"
  uint32_t index;        // in any catalog that has it, within one process
  uint32_t match, mask;  // a word is this row if (word & mask) == match
  bool vendor;           // not a standard instruction

  const IsaOperand *operands; // in assembly order
  size_t operand_count;
  const IsaSyntax *syntax;

  const IsaPort *ports; // in the order of their operands; fixed ones last
  size_t port_count;
  // The ports that stand for rd, and for rs1, rs2 and rs3, or NULL. There may
  // be more of either kind, and rd may be one of the sources.
  const IsaPort *result, *sources[3];

  IrBehavior behavior;
  IsaClass kind;
  uint8_t memory_size;   // of its widest access, or 0
  uint8_t loads, stores; // the most that it makes
  bool jumps, raises, reads_pc, reads_state, writes_state;
} IsaRow;

// A row with its operands: fields of the word, sign-extended if `min` is
// negative. Slots that the row does not use are zero.
typedef struct {
  const IsaRow *row;
  uint8_t length; // in bytes
  union {
    struct {
      uint32_t rd, rs1, rs2, rs3;
      int32_t imm;
      uint32_t csr;
    };
    int32_t slots[ISA_SLOTS];
  };
} IsaInsn;

// Gives the operand in that slot, or NULL.
static inline const IsaOperand *isa_operand(const IsaRow *row, IsaSlot slot) {
  for (size_t i = 0; i < row->operand_count; i++)
    if (row->operands[i].slot == slot)
      return &row->operands[i];
  return NULL;
}

// Gives the operand that says where a branch goes, or NULL.
static inline const IsaOperand *isa_target(const IsaRow *row) {
  const IsaOperand *operand = isa_operand(row, ISA_IMM);
  return operand && operand->kind == ISA_TARGET ? operand : NULL;
}

// Whether some word matches both. The one that is first in a catalog has it.
static inline bool isa_rows_overlap(const IsaRow *a, const IsaRow *b) {
  return ((a->match ^ b->match) & a->mask & b->mask) == 0;
}

static inline bool row_accesses_csr(const IsaRow *row) {
  return row && (row->kind == ISA_CSR_SWAP || row->kind == ISA_CSR_UPDATE);
}

// Whether the row makes just one access, and no trap can depend on what that
// loads. Only such an access need never be taken back.
static inline bool isa_access_is_final(const IsaRow *row) {
  bool loaded = false;
  for (size_t i = 0; i < row->behavior.count; i++) {
    IrOp op = row->behavior.nodes[i].op;
    if (loaded && (op == IR_RAISE || op == IR_JUMP))
      return false;
    loaded |= op == IR_LOAD;
  }
  return row->loads + row->stores == 1;
}

// The register at a port of the instruction's row; x0 if `port` is NULL.
static inline unsigned isa_port_register(const IsaInsn *insn,
                                         const IsaPort *port) {
  if (!port)
    return 0;
  return port
      ->registers[port->operand ? insn->slots[port->operand->slot] & 31 : 0];
}

// Whether the operand can name any register, and the port is that register.
static inline bool isa_port_is_plain(const IsaPort *port) {
  bool plain =
      port->operand && port->operand->max == 31 && port->operand->step == 1;
  for (unsigned i = 0; plain && i < 32; i++)
    plain = port->registers[i] == i;
  return plain;
}

// Whether there is such a port, which is plain and has its field from that bit.
static inline bool isa_port_is_at(const IsaPort *port, unsigned bit) {
  return port && isa_port_is_plain(port) && port->operand->slice_count == 1 &&
         port->operand->slices[0].at == bit;
}

#endif
