// What the decoder tells the rest of the core. Names are spelled out as
// riscvi_pkg::NAME, because Yosys has no `import`.

package riscvi_pkg;

  // What the pipeline does with the ALU's result.
  typedef enum logic [3:0] {
    ILLEGAL,
    COMPUTE,  // writes it to rd
    DIVIDE,
    LOAD,     // uses it as the address
    STORE,
    BRANCH,   // is taken if it is 1
    JAL,
    JALR,
    CSR,      // hands it to the CSR
    FENCE_I,
    ECALL,
    EBREAK,
    MRET,
    WFI
  } kind_t;

  // Extensions number theirs from 32, so that synthesis can see that a core
  // without any needs none of that logic.
  typedef enum logic [5:0] {
    ADD, SUB, SLL, SRL, SRA, XOR, OR, AND,
    EQ, NE, LT, GE, LTU, GEU,
    LUI, AUIPC, LINK,
    MUL, MULH, MULHSU, MULHU,
    ADD_SCALED = 32,
    MIN, MAX, MINU, MAXU,
    SELECT
  } op_t;

  // Of a memory access.
  typedef enum logic [2:0] {
    BYTE, HALF, WORD,
    BYTE_U = 4, HALF_U
  } width_t;

  // A register that the instruction does not use is x0.
  typedef struct packed {
    kind_t      kind;
    op_t        op;
    width_t     width;
    logic       imm_for_rs2;  // the ALU's second operand is the immediate
    logic       stores_rs3;   // rather than rs2
    logic [4:0] rd;
    logic [4:0] rs1;
    logic [4:0] rs2;
    logic [4:0] rs3;
  } control_t;

endpackage
