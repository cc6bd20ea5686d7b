// The reference core: RV32IM, Zicsr, Zifencei and Zicntr, in order, in five
// stages, with a port for extensions' units.
//
//   fetch    requests the word at pc
//   id_      decodes, reads registers, and follows jal and predicted branches
//   ex_      forwards, computes, and corrects a wrong prediction
//   mem_     accesses memory and CSRs, and takes every trap and interrupt
//   wb_      writes rd, and reports through RVFI
//
// Nothing changes the architectural state before the memory stage, so a flush
// only has to empty the stages behind it.
//
// A unit decodes beside the decoder. It answers for a simple instruction in the
// execute stage, as the ALU would. A compound one waits for the memory stage,
// where nothing older can cancel it. docs/units.md describes that port, and
// docs/own-core.md this module's.

module riscvi_core #(
    parameter bit XVI32R = 1,  // with 0, the built-in unit is left out
    parameter bit BHT    = 1   // with 0, backward branches are predicted taken
) (
    input  logic        clock,
    input  logic        reset,
    input  logic [31:0] reset_pc,
    input  logic [31:0] ram_base,
    input  logic [31:0] ram_size,
    input  logic        allow_misaligned,
    input  logic [63:0] mtime,
    input  logic        irq_software,
    input  logic        irq_timer,
    input  logic        irq_external,

    output logic        fetch_valid,
    output logic [31:0] fetch_addr,
    input  logic        fetch_ready,
    input  logic        fetch_error,
    input  logic [31:0] fetch_rdata,

    output logic        data_valid,
    output logic [31:0] data_addr,
    output logic [3:0]  data_rmask,
    output logic [3:0]  data_wmask,
    output logic [31:0] data_wdata,
    input  logic        data_ready,
    input  logic        data_error,
    input  logic [31:0] data_rdata,

    output logic        rvfi_valid,
    output logic [63:0] rvfi_order,
    output logic [31:0] rvfi_insn,
    output logic        rvfi_trap,
    output logic        rvfi_halt,
    output logic        rvfi_intr,
    output logic [1:0]  rvfi_mode,
    output logic [1:0]  rvfi_ixl,
    output logic [4:0]  rvfi_rs1_addr,
    output logic [4:0]  rvfi_rs2_addr,
    output logic [4:0]  rvfi_rs3_addr,
    output logic [31:0] rvfi_rs1_rdata,
    output logic [31:0] rvfi_rs2_rdata,
    output logic [31:0] rvfi_rs3_rdata,
    output logic [4:0]  rvfi_rd_addr,
    output logic [31:0] rvfi_rd_wdata,
    output logic [31:0] rvfi_pc_rdata,
    output logic [31:0] rvfi_pc_wdata,
    output logic [31:0] rvfi_mem_addr,
    output logic [3:0]  rvfi_mem_rmask,
    output logic [3:0]  rvfi_mem_wmask,
    output logic [31:0] rvfi_mem_rdata,
    output logic [31:0] rvfi_mem_wdata,
    output logic [31:0] rvfi_gpr_wmask,
    output logic [32*32-1:0] rvfi_gpr_wdata,
`ifdef RISCVI_STATE_BITS
    output logic [`RISCVI_STATE_BITS-1:0] rvfi_state,
`endif

    output logic        count_branch_mispredict,
    output logic        count_branch_flush,
    output logic        count_stall_fetch,
    output logic        count_stall_jump,
    output logic        count_stall_load_use,
    output logic        count_stall_divide,
    output logic        count_stall_unit,
    output logic        count_stall_memory,
    output logic        count_stall_sleep,
    output logic        count_stall_flush,

    output logic        decode_legal,
    output logic [4:0]  decode_rd,
    output logic [4:0]  decode_rs1,
    output logic [4:0]  decode_rs2,
    output logic [4:0]  decode_rs3,
    output logic [31:0] decode_imm
);

  // The riscvi_units of loaded extensions says how many stores one instruction
  // may make.
`ifdef RISCVI_LOADED_STORES
  localparam bit LOADED = 1;
  localparam int STORES = `RISCVI_LOADED_STORES;
`else
  localparam bit LOADED = 0;
  localparam int STORES = 1;
`endif

  // A stage holds an instruction, or a bubble that remembers its cause. Bubbles
  // are counted as they leave, so each lost cycle has exactly one cause.
  typedef enum logic [3:0] {
    INSTRUCTION,
    STALL_FETCH,
    STALL_JUMP,      // the word after a jal, or after a branch predicted taken
    STALL_LOAD_USE,
    STALL_DIVIDE,
    STALL_MEMORY,
    STALL_SLEEP,
    STALL_FLUSH,
    STALL_UNIT
  } slot_t;

  slot_t id_slot, ex_slot, mem_slot, wb_slot;
  logic id_valid, ex_valid, mem_valid;
  assign id_valid  = id_slot == INSTRUCTION;
  assign ex_valid  = ex_slot == INSTRUCTION;
  assign mem_valid = mem_slot == INSTRUCTION;

  // A stalled stage keeps its instruction, and stalls those behind it. One that
  // redirects sends fetch to its next pc, and empties those behind it.
  logic id_stall, ex_stall, mem_stall;
  logic id_redirect, ex_redirect, mem_redirect;
  logic [31:0] id_target, ex_next_pc, mem_target;

  riscvi_pkg::control_t id, ex;
  // verilator lint_off UNUSEDSIGNAL
  riscvi_pkg::control_t mem;  // the ALU's part is spent by then
  // verilator lint_on UNUSEDSIGNAL
  logic [31:0] id_pc, ex_pc, mem_pc;
  logic [31:0] id_insn, ex_insn, mem_insn;
  logic id_fetch_error, ex_fetch_error, mem_fetch_error;

  logic [31:0] mem_result, mem_result2, wb_result, wb_result2;
  logic [4:0] wb_rd, wb_rd2;

  // The units answer one request at a time: the memory stage's, if it has one.
  riscvi_pkg::decoded_t decoded;
  riscvi_pkg::request_t unit_request;
  riscvi_pkg::response_t response;
  logic [5:0] decoded_unit;
  logic mem_is_compound, custom_csr;
  assign mem_is_compound = mem_valid && mem.compound;

  // Fetch

  logic [31:0] pc;
  assign fetch_valid = !reset;
  assign fetch_addr  = pc;

  always_ff @(posedge clock) begin
    if (reset) pc <= reset_pc;
    else if (mem_redirect) pc <= mem_target;
    else if (ex_redirect) pc <= ex_next_pc;
    else if (id_redirect) pc <= id_target;
    else if (fetch_ready && !id_stall) pc <= pc + 32'd4;

    if (reset || mem_redirect || ex_redirect) id_slot <= STALL_FLUSH;
    else if (id_redirect) id_slot <= STALL_JUMP;
    else if (!id_stall) id_slot <= fetch_ready ? INSTRUCTION : STALL_FETCH;

    if (!id_stall) begin
      id_pc          <= pc;
      id_insn        <= fetch_error ? 32'd0 : fetch_rdata;
      id_fetch_error <= fetch_error;
    end
  end

  // Decode

  logic [31:0] id_imm, id_rs1, id_rs2, id_rs3;
  logic id_guess, id_predicted, ex_taken;

  riscvi_pkg::control_t standard;
  logic [31:0] standard_imm;
  riscvi_decoder decoder (.insn(id_insn), .control(standard), .imm(standard_imm));

  always_comb begin
    id     = standard;
    id_imm = standard_imm;
    if (standard.kind == riscvi_pkg::ILLEGAL && decoded.legal) begin
      id.kind     = decoded.branch ? riscvi_pkg::BRANCH : riscvi_pkg::COMPUTE;
      id.rd       = decoded.rd;
      id.rd2      = decoded.rd2;
      id.rs1      = decoded.rs1;
      id.rs2      = decoded.rs2;
      id.rs3      = decoded.rs3;
      id.custom   = 1'b1;
      id.compound = decoded.compound;
      id.devices  = decoded.devices;
      id.unit     = decoded_unit;
      id_imm      = decoded.imm;
    end
  end

  logic id_branches, ex_branches;
  assign id_branches = id.kind == riscvi_pkg::BRANCH && !id.compound;
  assign ex_branches = ex.kind == riscvi_pkg::BRANCH && !ex.compound;

  riscvi_registers registers (
      .clock, .reset,
      .rs1(id.rs1), .rs1_value(id_rs1),
      .rs2(id.rs2), .rs2_value(id_rs2),
      .rs3(id.rs3), .rs3_value(id_rs3),
      .rd2(wb_rd2), .rd2_value(wb_result2),
      .rd(wb_rd), .rd_value(wb_result)
  );

  riscvi_predictor #(.BHT(BHT)) predictor (
      .clock, .reset,
      .index(id_pc[7:2]), .backward(id_imm[31]), .taken(id_guess),
      .resolved(ex_valid && ex_branches && !ex_stall && !mem_redirect),
      .resolved_index(ex_pc[7:2]), .resolved_taken(ex_taken)
  );

  // The result of a load, a CSR read or a compound instruction comes too late
  // for the next instruction.
  logic ex_is_simple, ex_loads, ex_is_late, needs_rs1, needs_rs2, needs_rs3, needs_rd2, load_use;
  assign ex_is_simple = ex.custom && !ex.compound;
  assign ex_loads     = ex_is_simple ? response.load : ex.kind == riscvi_pkg::LOAD;

  assign ex_is_late = ex_valid && ex.rd != 5'd0 &&
                      (ex_loads || ex.kind == riscvi_pkg::CSR || ex.compound);
  assign needs_rs1  = id.rs1 == ex.rd;
  assign needs_rs2  = id.rs2 == ex.rd;
  assign needs_rs3  = id.rs3 == ex.rd;
  assign needs_rd2  = ex_valid && ex.compound && ex.rd2 != 5'd0 &&
                      (id.rs1 == ex.rd2 || id.rs2 == ex.rd2 || id.rs3 == ex.rd2);
  assign load_use   = id_valid && (ex_is_late && (needs_rs1 || needs_rs2 || needs_rs3) || needs_rd2);

  assign id_stall     = ex_stall || load_use;
  assign id_predicted = id.kind == riscvi_pkg::JAL || id_branches && id_guess;
  assign id_redirect  = id_valid && id_predicted && !id_stall;
  assign id_target    = id_pc + id_imm;

  logic [31:0] ex_imm, ex_rs1, ex_rs2, ex_rs3;
  logic [31:0] rs1, rs2, rs3;  // after forwarding
  logic ex_predicted;

  always_ff @(posedge clock) begin
    if (reset || mem_redirect || ex_redirect) ex_slot <= STALL_FLUSH;
    else if (!ex_stall) ex_slot <= load_use ? STALL_LOAD_USE : id_slot;

    if (ex_stall) begin
      // What is forwarded now will have left the pipeline when the stall ends.
      ex_rs1 <= rs1;
      ex_rs2 <= rs2;
      ex_rs3 <= rs3;
    end else begin
      ex             <= id;
      ex_pc          <= id_pc;
      ex_insn        <= id_insn;
      ex_fetch_error <= id_fetch_error;
      ex_imm         <= id_imm;
      ex_rs1         <= id_rs1;
      ex_rs2         <= id_rs2;
      ex_rs3         <= id_rs3;
      ex_predicted   <= id_predicted;
    end
  end

  // Execute

  logic [4:0] mem_rd, mem_rd2;
  assign mem_rd  = mem_valid ? mem.rd : 5'd0;
  assign mem_rd2 = mem_valid ? mem.rd2 : 5'd0;

  logic rs1_from_mem, rs2_from_mem, rs3_from_mem, rs1_from_wb, rs2_from_wb, rs3_from_wb;
  assign rs1_from_mem = ex.rs1 != 5'd0 && ex.rs1 == mem_rd;
  assign rs2_from_mem = ex.rs2 != 5'd0 && ex.rs2 == mem_rd;
  assign rs3_from_mem = ex.rs3 != 5'd0 && ex.rs3 == mem_rd;
  assign rs1_from_wb  = ex.rs1 != 5'd0 && ex.rs1 == wb_rd;
  assign rs2_from_wb  = ex.rs2 != 5'd0 && ex.rs2 == wb_rd;
  assign rs3_from_wb  = ex.rs3 != 5'd0 && ex.rs3 == wb_rd;

  logic rs1_from_mem2, rs2_from_mem2, rs3_from_mem2, rs1_from_wb2, rs2_from_wb2, rs3_from_wb2;
  assign rs1_from_mem2 = mem_rd2 != 5'd0 && ex.rs1 == mem_rd2;
  assign rs2_from_mem2 = mem_rd2 != 5'd0 && ex.rs2 == mem_rd2;
  assign rs3_from_mem2 = mem_rd2 != 5'd0 && ex.rs3 == mem_rd2;
  assign rs1_from_wb2  = wb_rd2 != 5'd0 && ex.rs1 == wb_rd2;
  assign rs2_from_wb2  = wb_rd2 != 5'd0 && ex.rs2 == wb_rd2;
  assign rs3_from_wb2  = wb_rd2 != 5'd0 && ex.rs3 == wb_rd2;

  assign rs1 = rs1_from_mem ? mem_result : rs1_from_mem2 ? mem_result2 :
               rs1_from_wb ? wb_result : rs1_from_wb2 ? wb_result2 : ex_rs1;
  assign rs2 = rs2_from_mem ? mem_result : rs2_from_mem2 ? mem_result2 :
               rs2_from_wb ? wb_result : rs2_from_wb2 ? wb_result2 : ex_rs2;
  assign rs3 = rs3_from_mem ? mem_result : rs3_from_mem2 ? mem_result2 :
               rs3_from_wb ? wb_result : rs3_from_wb2 ? wb_result2 : ex_rs3;

  logic [31:0] alu_result, quotient;
  logic ex_divides, divided;
  assign ex_divides = ex_valid && ex.kind == riscvi_pkg::DIVIDE;

  riscvi_alu alu (
      .op(ex.op), .pc(ex_pc), .a(rs1), .b(ex.imm_for_rs2 ? ex_imm : rs2), .result(alu_result)
  );

  riscvi_divider divider (
      .clock, .clear(!ex_stall), .request(ex_divides),
      .is_unsigned(ex_insn[12]), .wants_remainder(ex_insn[13]),
      .dividend(rs1), .divisor(rs2), .done(divided), .result(quotient)
  );

  // A simple instruction may read state, so it waits for what may change that.
  logic ex_waits;
  assign ex_waits = ex_valid && ex_is_simple && (mem_is_compound || mem_valid && custom_csr);

  logic [31:0] ex_sum, ex_target;
  assign ex_taken = ex.kind == riscvi_pkg::JAL || ex.kind == riscvi_pkg::JALR ||
                    (ex_is_simple ? response.jump : ex_branches && alu_result[0]);
  assign ex_sum      = (ex.kind == riscvi_pkg::JALR ? rs1 : ex_pc) + ex_imm;
  assign ex_target   = !ex.custom ? ex_sum & ~32'd1 : ex_branches ? ex_sum : response.target;
  assign ex_next_pc  = ex_taken ? ex_target : ex_pc + 32'd4;
  assign ex_stall    = mem_stall || ex_divides && !divided || ex_waits;
  assign ex_redirect = ex_valid && ex_taken != ex_predicted && !ex_stall;

  logic [31:0] mem_next_pc, mem_imm, mem_data, mem_rs1, mem_rs2, mem_rs3;
  logic mem_mispredicted;

  always_ff @(posedge clock) begin
    if (reset || mem_redirect) mem_slot <= STALL_FLUSH;
    else if (!mem_stall) mem_slot <= ex_waits ? STALL_UNIT : ex_stall ? STALL_DIVIDE : ex_slot;

    if (!mem_stall) begin
      mem              <= ex;
      mem_pc           <= ex_pc;
      mem_insn         <= ex_insn;
      mem_fetch_error  <= ex_fetch_error;
      mem_result       <= ex_divides ? quotient : alu_result;
      mem_next_pc      <= ex_next_pc;
      mem_imm          <= ex_imm;
      mem_data         <= rs2;
      mem_rs1          <= rs1;
      mem_rs2          <= rs2;
      mem_rs3          <= rs3;
      mem_mispredicted <= ex_redirect;

      if (ex_is_simple) begin
        mem_result  <= response.load || response.store ? response.address : response.result;
        mem_result2 <= response.result2;
        mem_data    <= response.data;
        mem.width   <= response.width;
        if (response.keep_rd) mem.rd <= 5'd0;
        if (response.keep_rd2) mem.rd2 <= 5'd0;
        // One that traps is asked again there, which spares registers for its cause.
        if (response.trap) mem.compound <= 1'b1;
        else if (response.load) mem.kind <= riscvi_pkg::LOAD;
        else if (response.store) mem.kind <= riscvi_pkg::STORE;
      end
    end
  end

  // Memory

  logic step_loads, step_stores, loads, stores, accesses, is_csr, writes_csr;
  assign loads      = mem.kind == riscvi_pkg::LOAD || step_loads;
  assign stores     = mem.kind == riscvi_pkg::STORE || step_stores;
  assign accesses   = loads || stores;
  assign is_csr     = mem.kind == riscvi_pkg::CSR;
  assign writes_csr = is_csr && (mem_insn[13:12] == 2'b01 || mem_insn[19:15] != 5'd0);

  // An interrupt never abandons an access or a compound instruction that has
  // begun, nor a sleeping wfi.
  logic interrupt, wake, has_waited, interrupted, proceeds;
  logic [3:0] interrupt_code;
  assign interrupted = mem_valid && interrupt && !has_waited;
  assign proceeds    = mem_valid && !interrupted;

  logic running, jumps, access_done, steps_done, step_exception;
  logic [2:0] step_width;
  logic [7:0] step;
  logic [31:0] next_pc, load_data, loaded, step_address, step_data, step_cause, step_tval;
  assign running = proceeds && mem.compound;
  assign jumps   = mem.compound && response.jump;
  assign next_pc = !jumps ? mem_next_pc :
                   mem.kind == riscvi_pkg::BRANCH ? mem_pc + mem_imm : response.target;

  riscvi_sequencer #(.STORES(STORES)) sequencer (
      .clock, .reset, .ram_base, .ram_size, .allow_misaligned,
      .running, .devices(mem.devices), .next_pc, .response, .step, .loaded,
      .done(steps_done), .exception(step_exception), .cause(step_cause), .tval(step_tval),
      .loads(step_loads), .stores(step_stores), .width(step_width), .address(step_address),
      .store_data(step_data), .access_done, .load_data
  );

  logic [31:0] address, store_data;
  logic [3:0] bytes;
  logic misaligned, bad_alignment, request, access_fault;
  assign address       = mem.compound ? step_address : mem_result;
  assign store_data    = mem.compound ? step_data : mem_data;
  assign bad_alignment = accesses && misaligned && !allow_misaligned;
  assign request       = proceeds && accesses && !bad_alignment;

  riscvi_lsu lsu (
      .clock, .request, .write(stores), .width(mem.compound ? step_width : mem.width), .address,
      .store_data, .bytes, .misaligned, .done(access_done), .fault(access_fault), .load_data,
      .data_valid, .data_addr, .data_rmask, .data_wmask, .data_wdata,
      .data_ready, .data_error, .data_rdata
  );

  logic sleeps, has_steps_left;
  assign has_steps_left = running && !steps_done && !step_exception && !access_fault;

  assign sleeps    = proceeds && mem.kind == riscvi_pkg::WFI && !wake;
  assign mem_stall = sleeps || has_steps_left || request && !access_done;

  logic bad_csr, exception;
  logic [3:0] exception_code;
  logic [31:0] exception_value;
  always_comb begin
    exception = 1'b1;
    if (mem_fetch_error)
      {exception_code, exception_value} = {4'd1, mem_pc};
    else if (mem.kind == riscvi_pkg::ILLEGAL || is_csr && bad_csr)
      {exception_code, exception_value} =
          {4'd2, mem_insn[1:0] == 2'b11 ? mem_insn : {16'd0, mem_insn[15:0]}};
    else if (mem_next_pc[1:0] != 2'd0 && !mem.compound)
      {exception_code, exception_value} = {4'd0, mem_next_pc};
    else if (mem.kind == riscvi_pkg::EBREAK)
      {exception_code, exception_value} = {4'd3, mem_pc};
    else if (mem.kind == riscvi_pkg::ECALL)
      {exception_code, exception_value} = {4'd11, 32'd0};
    else if (bad_alignment)
      {exception_code, exception_value} = {loads ? 4'd4 : 4'd6, address};
    else begin
      exception = 1'b0;  // unless the access faults
      {exception_code, exception_value} = {loads ? 4'd5 : 4'd7, address};
    end
  end

  logic completes, trap, retire, returns;
  assign completes = proceeds && !mem_stall;
  assign trap      = interrupted || mem_valid && exception || step_exception || access_fault;
  assign retire    = completes && !trap;
  assign returns   = mem.kind == riscvi_pkg::MRET;

  logic [31:0] trap_cause, trap_value;
  always_comb
    if (interrupted) {trap_cause, trap_value} = {1'b1, 27'd0, interrupt_code, 32'd0};
    else if (!step_exception) {trap_cause, trap_value} = {28'd0, exception_code, exception_value};
    else {trap_cause, trap_value} = {step_cause, step_cause == 32'd2 ? mem_insn : step_tval};

  logic csr_exists;
  logic [31:0] csr_value, csr_rdata, csr_wdata, handler, mepc;
  assign custom_csr = is_csr && csr_exists;

  riscvi_csrs #(.EXTENDED(XVI32R || LOADED)) csrs (
      .clock, .reset, .mtime, .irq_software, .irq_timer, .irq_external,
      .wake, .interrupt, .interrupt_code,
      .number(mem_insn[31:20]), .operation(mem_insn[13:12]), .writes(writes_csr),
      .operand(mem_result), .illegal(bad_csr), .value(csr_value),
      .written(csr_wdata), .custom(csr_exists), .custom_value(csr_rdata),
      .retire, .retire_csr(retire && is_csr), .retire_mret(retire && returns),
      .trap, .trap_pc(mem_pc), .trap_cause, .trap_value, .handler, .mepc
  );

  always_comb begin
    unit_request.step   = mem_is_compound ? step : 8'd0;
    unit_request.loaded = loaded;
    unit_request.insn   = mem_is_compound ? mem_insn : ex_insn;
    unit_request.pc     = mem_is_compound ? mem_pc : ex_pc;
    unit_request.imm    = mem_is_compound ? mem_imm : ex_imm;
    unit_request.rs1    = mem_is_compound ? mem_rs1 : rs1;
    unit_request.rs2    = mem_is_compound ? mem_rs2 : rs2;
    unit_request.rs3    = mem_is_compound ? mem_rs3 : rs3;
  end

  riscvi_units #(.XVI32R(XVI32R)) units (
`ifdef RISCVI_STATE_BITS
      .rvfi_state,
`endif
      .clock, .reset, .word(id_insn), .decoded, .decoded_unit,
      .unit(mem_is_compound ? mem.unit : ex.unit), .request(unit_request), .response,
      .running, .retire(!reset && retire && mem.compound),
      .csr_number(mem_insn[31:20]), .csr_exists, .csr_rdata,
      .csr_write(!reset && retire && writes_csr), .csr_wdata
  );

  // fence.i fetches again what is already on its way.
  assign mem_redirect = trap || retire && (returns || jumps || mem.kind == riscvi_pkg::FENCE_I);
  assign mem_target   = trap ? handler : returns ? mepc : next_pc;

  always_ff @(posedge clock) begin
    if (reset || interrupted) wb_slot <= STALL_FLUSH;
    else if (request && !access_done) wb_slot <= STALL_MEMORY;
    else if (mem_stall) wb_slot <= sleeps ? STALL_SLEEP : STALL_UNIT;
    else wb_slot <= mem_slot;

    has_waited <= mem_stall;
    wb_rd      <= retire && !(mem.compound && response.keep_rd) ? mem.rd : 5'd0;
    wb_rd2     <= retire && !(mem.compound && response.keep_rd2) ? mem.rd2 : 5'd0;
    wb_result  <= mem.compound ? response.result : loads ? load_data : is_csr ? csr_value : mem_result;
    wb_result2 <= mem.compound ? response.result2 : mem_result2;
  end

  // Write back: the register file takes the results. The rest only reports.

  logic entered_handler;

  always_ff @(posedge clock) begin
    if (reset) rvfi_order <= 64'd0;
    else if (rvfi_valid) rvfi_order <= rvfi_order + 64'd1;

    if (reset) entered_handler <= 1'b0;
    else if (trap || completes) entered_handler <= trap;

    rvfi_insn      <= mem_insn;
    rvfi_trap      <= trap;
    rvfi_intr      <= entered_handler;
    rvfi_rs1_addr  <= mem.rs1;
    rvfi_rs2_addr  <= mem.rs2;
    rvfi_rs3_addr  <= mem.rs3;
    rvfi_rs1_rdata <= mem_rs1;
    rvfi_rs2_rdata <= mem_rs2;
    rvfi_rs3_rdata <= mem_rs3;
    rvfi_pc_rdata  <= mem_pc;
    rvfi_pc_wdata  <= mem_target;

    // Of several accesses, the last is reported.
    if (accesses || !has_waited) begin
      rvfi_mem_addr  <= accesses ? address : 32'd0;
      rvfi_mem_rmask <= request && loads ? bytes : 4'd0;
      rvfi_mem_wmask <= request && stores ? bytes : 4'd0;
      rvfi_mem_rdata <= load_data;
      rvfi_mem_wdata <= store_data;
    end
    if (trap) {rvfi_mem_rmask, rvfi_mem_wmask} <= '0;

    count_branch_flush      <= retire && mem_mispredicted;
    count_branch_mispredict <= retire && mem_mispredicted && mem.kind == riscvi_pkg::BRANCH;
  end

  assign rvfi_valid     = wb_slot == INSTRUCTION;
  assign rvfi_halt      = 1'b0;
  assign rvfi_mode      = 2'd3;
  assign rvfi_ixl       = 2'd1;
  assign rvfi_rd_addr   = wb_rd != 5'd0 ? wb_rd : wb_rd2;
  assign rvfi_rd_wdata  = wb_rd != 5'd0 ? wb_result : wb_rd2 != 5'd0 ? wb_result2 : 32'd0;
  assign rvfi_gpr_wmask = (32'd1 << wb_rd | 32'd1 << wb_rd2) & ~32'd1;

  always_comb begin
    rvfi_gpr_wdata = {32{wb_result}};
    if (wb_rd2 != 5'd0 && wb_rd2 != wb_rd)  // Yosys would make an index a shift of all 1,024 bits
      for (int i = 1; i < 32; i++) if (wb_rd2 == i[4:0]) rvfi_gpr_wdata[32*i+:32] = wb_result2;
  end

  assign count_stall_fetch    = wb_slot == STALL_FETCH;
  assign count_stall_jump     = wb_slot == STALL_JUMP;
  assign count_stall_load_use = wb_slot == STALL_LOAD_USE;
  assign count_stall_divide   = wb_slot == STALL_DIVIDE;
  assign count_stall_unit     = wb_slot == STALL_UNIT;
  assign count_stall_memory   = wb_slot == STALL_MEMORY;
  assign count_stall_sleep    = wb_slot == STALL_SLEEP;
  assign count_stall_flush    = wb_slot == STALL_FLUSH;

  // Reset leaves id_insn alone, so the harness can pass any word through the
  // decoder without running it.
  assign decode_legal = id.kind != riscvi_pkg::ILLEGAL;
  assign decode_rd    = id.rd;
  assign decode_rs1   = id.rs1;
  assign decode_rs2   = id.rs2;
  assign decode_rs3   = id.rs3;
  assign decode_imm   = id_imm;

endmodule
