// Judges what one RVFI channel reports in one cycle, and allows all that
// lockstep does.
//
// A row's own claim believes the sources and the load that RVFI shows, so it is
// of one instruction alone, and quick. That those are the values last written is
// claimed apart, once for all rows.
//
// The monitor keeps no register file and no memory. It watches a few registers
// and words, which the solver chooses, so what holds for them holds for all. A
// source or a load that RVFI does not show is taken from those.

module riscvi_retirement (
    input  logic                           valid,
    input  logic                           trap,
    input  logic [31:0]                    insn,
    input  logic [31:0]                    pc_rdata,
    input  logic [31:0]                    pc_wdata,
    input  logic [14:0]                    rs_addr,
    input  logic [95:0]                    rs_rdata,
    input  logic [4:0]                     rd_addr,
    input  logic [31:0]                    rd_wdata,
    input  logic [31:0]                    mem_addr,
    input  logic [3:0]                     mem_rmask,
    input  logic [3:0]                     mem_wmask,
    input  logic [31:0]                    mem_rdata,
    input  logic [31:0]                    mem_wdata,
    input  logic [31:0]                    gpr_wmask,
    input  logic [1023:0]                  gpr_wdata,
    input  logic [shape::STATE_BITS-1:0]   state,

    input  logic [5*shape::WATCHED-1:0]    watched_registers,
    input  logic [30*shape::WORDS-1:0]     watched_words,
    input  logic [32*shape::WORDS-1:0]     bus_words,       // what the bus has left there
    input  logic                           words_are_kept,  // by the bus, so far
    input  logic [31:1]                    watched_code,
    input  logic [15:0]                    code,            // the half that is there
    input  logic                           code_is_kept,
    input  logic [shape::HISTORY_BITS-1:0] past,
    output logic [shape::HISTORY_BITS-1:0] history,

    output logic [shape::CLAIMS-1:0]       tried,  // the claim had something to check
    output logic [shape::CLAIMS-1:0]       wrong,
    output logic [2:0]                     shows,  // RVFI has that source of the instruction
    output logic                           is_misaligned,
    output logic                           misstores,  // the first watched word is now wrong
    output logic                           can_end_program
);

  localparam int SOURCES = shape::SOURCES, WRITES = shape::WRITES, ACCESSES = shape::ACCESSES;
  localparam int WATCHED = shape::WATCHED, WORDS = shape::WORDS;
  localparam bit REPORTS_ACCESS = shape::HAS_rvfi_mem_addr && shape::HAS_rvfi_mem_rmask &&
      shape::HAS_rvfi_mem_wmask && shape::HAS_rvfi_mem_rdata && shape::HAS_rvfi_mem_wdata;
  localparam logic [2:0] HAS_ADDR =
      {shape::HAS_rvfi_rs3_addr, shape::HAS_rvfi_rs2_addr, shape::HAS_rvfi_rs1_addr};
  localparam logic [2:0] HAS_RDATA =
      {shape::HAS_rvfi_rs3_rdata, shape::HAS_rvfi_rs2_rdata, shape::HAS_rvfi_rs1_rdata};

  // The history. At reset, its three lowest flags are 0 and no register is known.

  logic [32*WATCHED-1:0] old_registers, registers;
  logic [WATCHED-1:0] knew_registers, knows_registers;
  logic [32*WORDS-1:0] old_words, words;
  logic [WORDS-1:0] knew_words, knows_words;
  logic [shape::STATE_BITS-1:0] old_state, new_state;
  logic [31:0] expected_pc;
  logic knew_state, knew_pc, was_program;
  logic was_stored;   // the first watched word
  logic is_exposed;   // to interrupts, or to the faults of a lower mode
  logic is_void;      // nothing is claimed any more
  assign {old_registers, knew_registers, old_words, knew_words, old_state, expected_pc,
          knew_state, knew_pc, was_program, was_stored, is_exposed, is_void} = past;

  // The instruction

  logic [31:0] word, expanded, next_pc;
  wire is_short = shape::COMPRESSED && insn[1:0] != 2'b11;
  wire [31:0] pc = pc_rdata;
  wire [31:0] following = pc + (is_short ? 32'd2 : 32'd4);
  riscvi_expansion expansion (.half(insn[15:0]), .word(expanded));
  assign word = is_short ? expanded : insn;

  logic [shape::ROWS-1:0] asked;
  riscvi_asked rows (.word, .asked);

  logic is_legal, is_opaque, is_excluded, is_loaded, is_atomic, is_final, is_csr, leaves;
  logic may_store, hides_results, reads_state, writes_state, raises, always_raises;
  logic [2:0] must_name;
  logic [4:0] result_number;
  logic [5*SOURCES-1:0] source_numbers;
  logic [32*SOURCES-1:0] source_values;
  logic [WRITES-1:0] writes;
  logic [5*WRITES-1:0] write_numbers;
  logic [32*WRITES-1:0] write_values;
  logic [ACCESSES-1:0] loads, stores;
  logic [4*ACCESSES-1:0] sizes;
  logic [32*ACCESSES-1:0] addresses, load_values, store_values;
  riscvi_description description (.*);

  // Sources

  logic [SOURCES-1:0] knows_source;
  logic [2:0] misnamed;
  for (genvar i = 0; i < 3; i++) begin : named
    wire [4:0] number = source_numbers[5*i+:5];
    assign shows[i]    = HAS_ADDR[i] && HAS_RDATA[i] && number != 5'd0 && rs_addr[5*i+:5] == number;
    assign misnamed[i] = HAS_ADDR[i] && must_name[i] && rs_addr[5*i+:5] != number;
  end
  for (genvar i = 0; i < SOURCES; i++) begin : source
    wire [4:0] number = source_numbers[5*i+:5];
    wire is_shown = i < 3 && shows[i%3];
    assign source_values[32*i+:32] =
        is_shown ? rs_rdata[32*(i%3)+:32] : number == 5'd0 ? 32'd0 : old_registers[32*i+:32];
    assign knows_source[i] =
        is_shown || number == 5'd0 || knew_registers[i] && watched_registers[5*i+:5] == number;
  end

  // Accesses

  wire is_reported = REPORTS_ACCESS && is_final;
  wire [ACCESSES-1:0] accesses = loads | stores;
  logic [ACCESSES-1:0] misaligned, outside_ram, outside_data, fits, is_whole, knows_load;
  logic [ACCESSES-1:0] rereads, misreads;
  logic [30*ACCESSES-1:0] accessed_words;
  logic [32*ACCESSES-1:0] stored_values;
  for (genvar k = 0; k < ACCESSES; k++) begin : access
    wire [31:0] address = addresses[32*k+:32];
    logic [31:0] reported_load, reported_store, held;
    logic is_held;
    riscvi_access report (
        .is_store(stores[k]), .address, .size(sizes[4*k+:4]), .store_value(store_values[32*k+:32]),
        .mem_addr, .mem_rmask, .mem_wmask, .mem_rdata, .mem_wdata,
        .is_misaligned(misaligned[k]), .fits(fits[k]), .is_whole(is_whole[k]), .reported_load,
        .reported_store
    );
    always_comb begin
      {is_held, held} = '0;
      for (int w = 0; w < WORDS; w++)
        if (watched_words[30*w+:30] == address[31:2])
          {is_held, held} = {knew_words[w] && words_are_kept, old_words[32*w+:32]};
    end
    assign load_values[32*k+:32] = is_reported ? reported_load : held >> 8 * address[1:0];
    assign knows_load[k]   = !loads[k] || (is_reported ? is_whole[k] : is_held && !misaligned[k]);
    assign outside_ram[k]  = !is_in_ram(address);
    assign outside_data[k] = !is_in_data(address);

    // The watched words follow RVFI where they can, so that their claim has no adder to prove.
    assign accessed_words[30*k+:30] = is_reported ? mem_addr[31:2] : address[31:2];
    assign stored_values[32*k+:32]  = is_reported ? reported_store : store_values[32*k+:32];
    assign rereads[k] = loads[k] && is_reported && !misaligned[k] && words_are_kept &&
                        knew_words[0] && watched_words[29:0] == mem_addr[31:2];
    assign misreads[k] =
        ((reported_load ^ old_words[31:0] >> 8 * address[1:0]) & lane_bits(sizes[4*k+:4])) != 0;
  end
  assign is_misaligned = (accesses & misaligned) != 0;

  // Whether the description has what it needs to say where the instruction goes and what it
  // accesses; and what its results are.
  wire is_described = is_legal && !is_opaque;
  wire knows_course = is_described && &knows_source && (knew_state || !reads_state) &&
                      (is_final || &knows_load);
  wire knows_results = knows_course && &knows_load;

  // Traps

  wire must_trap = raises || next_pc != following && next_pc[1:0] != 2'd0 &&
                   (next_pc[0] || !shape::COMPRESSED) || is_atomic && is_misaligned;
  wire may_trap = is_misaligned || (accesses & outside_ram) != 0 || !is_executable(pc) || is_exposed;
  wire wrong_trap = trap ? !must_trap && !may_trap : must_trap;

  // Results

  // Gives whether the description writes that register, and the value.
  function automatic logic [32:0] write_of(input logic [4:0] number);
    write_of = '0;
    for (int k = 0; k < WRITES; k++)
      if (writes[k] && write_numbers[5*k+:5] == number && number != 5'd0)
        write_of = {1'b1, write_values[32*k+:32]};
  endfunction

  logic [WRITES-1:0] changes;
  for (genvar k = 0; k < WRITES; k++) begin : write
    assign changes[k] = writes[k] && write_numbers[5*k+:5] != 5'd0;
  end

  logic [32:0] result_write, rd_write;
  assign result_write = write_of(result_number);
  wire [4:0] rd = shape::HAS_rvfi_rd_addr ? rd_addr :
                  is_opaque || result_write[32] ? result_number : 5'd0;
  assign rd_write = write_of(rd);

  // A loaded instruction may leave its results to rvfi_gpr_wmask, or write back rd as it was.
  wire wrong_rd = rd_write[32] ? rd_wdata != rd_write[31:0] :
                  rd == 5'd0   ? changes != 0 && !(is_loaded && shape::HAS_rvfi_gpr_wmask)
                               : changes != 0 || !is_loaded || rd != result_number;

  wire retires = valid && !trap;
  logic [WATCHED-1:0] is_read, misread, is_written, miswritten;
  for (genvar w = 0; w < WATCHED; w++) begin : watch
    wire [4:0] number = watched_registers[5*w+:5];
    wire [31:0] old = old_registers[32*w+:32];
    logic [31:0] read;
    always_comb begin
      {is_read[w], misread[w], read} = {2'b00, old};
      for (int i = 0; i < 3; i++)
        if (shows[i] && rs_addr[5*i+:5] == number) begin
          misread[w] = misread[w] || knew_registers[w] && rs_rdata[32*i+:32] != old;
          {is_read[w], read} = {1'b1, rs_rdata[32*i+:32]};
        end
    end

    logic [32:0] described;
    assign described = write_of(number);
    wire is_listed = shape::HAS_rvfi_gpr_wmask && is_loaded && gpr_wmask[number];
    // To pick from the list is costly, so a source's register is forgotten instead.
    wire is_lost = w < SOURCES && is_listed && rd != number;
    wire [31:0] reported = w == SOURCES && is_listed ? gpr_wdata[32*number+:32] : rd_wdata;
    assign is_written[w] = number != 5'd0 && (is_listed || rd == number);
    assign miswritten[w] = described[32] ? (is_written[w] ? reported != described[31:0]
                                                          : shape::HAS_rvfi_gpr_wmask)
                                         : is_written[w] && knew_registers[w] && reported != old;

    // The last one learns nothing from reads, which would make its claim far slower.
    wire may_be_hidden = shape::HIDES_RESULTS && hides_results;
    assign {knows_registers[w], registers[32*w+:32]} =
        !retires                        ? {knew_registers[w], old} :
        is_written[w]                   ? {!is_lost, reported} :
        may_be_hidden && !knows_results ? {1'b0, old} :
        may_be_hidden && described[32]  ? described :
        w < SOURCES && is_read[w]       ? {1'b1, read} : {knew_registers[w], old};
  end

  // Stores

  // Of several accesses, a loaded instruction may report any store or none.
  wire wrong_access = REPORTS_ACCESS &&
      (is_final && accesses != 0 ? (accesses & ~fits) != 0 :
       mem_wmask != 4'd0         ? (stores & fits) == 0 : stores != 0 && !is_loaded);

  // A misaligned store may be made in part, and then trap.
  wire loses_words = valid && may_store && (!knows_results || is_misaligned);
  logic [WORDS-1:0] is_stored;
  logic [32*WORDS-1:0] stored_words;
  for (genvar w = 0; w < WORDS; w++) begin : memory
    logic [31:0] value;
    always_comb begin
      {is_stored[w], value} = {1'b0, old_words[32*w+:32]};
      for (int k = 0; k < ACCESSES; k++)
        if (retires && stores[k] && accessed_words[30*k+:30] == watched_words[30*w+:30]) begin
          is_stored[w] = 1'b1;
          value = value ^ (value ^ stored_values[32*k+:32] << 8 * addresses[32*k+:2]) &
                          lane_bits(sizes[4*k+:4] << addresses[32*k+:2]);
        end
    end
    assign stored_words[32*w+:32] = value;
  end

  // Where stores are in step with retirements, each instruction is held to the bus, and the next
  // starts from that. No claim then has to follow a word through several.
  assign words       = shape::STORES_IN_STEP ? bus_words : stored_words;
  assign knows_words = shape::STORES_IN_STEP || !loses_words ? knew_words : '0;
  assign misstores   = valid && words_are_kept && !loses_words && words[31:0] != stored_words[31:0];
  wire hides_stores  = may_store && !is_reported;

  // Claims

  wire counts = valid && !is_void && !is_excluded;
  wire wrong_effect =
      hides_stores && misstores ||
      knows_course && wrong_trap || is_described && !trap && misnamed != 3'd0 ||
      !trap && knows_course && (wrong_access || shape::HAS_rvfi_pc_wdata && pc_wdata != next_pc) ||
      !trap && knows_results && (wrong_rd || is_loaded && miswritten[SOURCES] ||
                                 shape::HAS_rvfi_state && writes_state && state != new_state);
  assign tried[shape::CLAIMS-1:shape::GENERAL] = counts && knows_results && trap == always_raises ? asked : '0;
  assign wrong[shape::CLAIMS-1:shape::GENERAL] = counts && wrong_effect ? asked : '0;

  assign tried[shape::ILLEGAL] = counts && !is_legal && is_executable(pc);
  assign wrong[shape::ILLEGAL] = counts && !is_legal && !trap;

  assign tried[shape::REGISTERS] = counts && !trap && is_read[SOURCES] && knew_registers[SOURCES];
  assign wrong[shape::REGISTERS] = counts && !trap && misread[SOURCES];

  wire follows = counts && knew_pc && !is_exposed;
  assign tried[shape::PC] = follows && pc != shape::RESET_PC;
  assign wrong[shape::PC] = follows && pc != expected_pc;

  // An instruction that traps may not have been fetched.
  wire [31:1] second_half = pc[31:1] + 31'd1;
  wire is_fetched = counts && !trap && code_is_kept;
  assign tried[shape::FETCH] = is_fetched && pc[31:1] == watched_code;
  assign wrong[shape::FETCH] = is_fetched && (pc[31:1] == watched_code && insn[15:0] != code ||
      insn[1:0] == 2'b11 && second_half == watched_code && insn[31:16] != code);

  wire loads_watched = counts && !trap && knows_course;
  assign tried[shape::MEMORY] = loads_watched && rereads != 0 && was_stored;
  assign wrong[shape::MEMORY] = loads_watched && (rereads & misreads) != 0 ||
                                counts && !hides_stores && misstores;

  assign tried[shape::STATE] = counts && (trap || !writes_state);
  assign wrong[shape::STATE] = tried[shape::STATE] && state != old_state;

  // A program runs forwards through its own part of RAM, and only its last instruction traps.

  wire is_boot = pc == shape::RESET_PC || pc == shape::RESET_PC + 32'd4;
  wire stays = must_trap || is_boot || next_pc > pc && is_in_code(next_pc + 32'd4);
  assign can_end_program = was_program && (!misstores || is_in_data({watched_words[29:0], 2'd0})) &&
      (is_boot || is_in_code(pc)) &&
      (!is_legal || knows_course && stays && (accesses & outside_data) == 0);
  wire is_program = can_end_program && is_legal && !trap && !must_trap && !is_misaligned;

  // What the next instruction inherits

  // Beyond these, a CSR may protect memory, set a trigger or remove an extension.
  wire [11:0] csr = word[31:20];
  wire writes_csr = retires && is_csr && is_opaque && (word[13:12] == 2'b01 || word[19:15] != 5'd0);
  wire is_plain_csr = csr == 12'h300 || csr == 12'h304 || csr == 12'h305 || csr[11:2] == 10'h0d0 ||
                      csr[11:8] == 4'hb;

  wire changes_state = retires && writes_state;
  wire believes_pc = shape::HAS_rvfi_pc_wdata && !is_opaque;
  assign history = !valid ? past : {
      registers, knows_registers, words, knows_words,
      shape::HAS_rvfi_state ? state : changes_state ? new_state : old_state,
      believes_pc ? pc_wdata : next_pc,
      shape::HAS_rvfi_state || knew_state && (!changes_state || knows_results),
      !trap && is_legal && (is_opaque ? !leaves : believes_pc || knows_course),
      is_program,
      was_stored || is_stored[0],
      is_exposed || retires && leaves || writes_csr && csr == 12'h300,
      is_void || is_excluded || writes_csr && !is_plain_csr};

endmodule
