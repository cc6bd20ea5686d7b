// The circuit that is searched: a core, with all that the harness may do to it,
// and four outputs for each claim.
//
// The solver chooses each (* anyseq *) signal anew in each cycle: words, data,
// stalls, interrupts and errors. Where it must keep to a rule, a flag says that
// it has so far, and the claims that rest on the rule end when it has not.
//
// The other outputs are for replay.c and for the waveform.

module riscvi_monitor (
    input  logic                     clock,
    input  logic [4:0]               watched_register,  // for results; see btor.h
    `include "ports.svh"
    output logic [31:0]              held_word,  // at data_addr, if that is watched
    output logic [31:0]              first_address, first_word,  // of those that are watched
    output logic [shape::CHANNELS-1:0] misstores,
    output logic [3*shape::CHANNELS-1:0] shows,
    output logic [shape::CHANNELS-1:0] is_misaligned,
    output logic [shape::CLAIMS-1:0] tried,
    output logic [shape::CLAIMS-1:0] late,  // the depth is not enough for the row
    output logic [shape::CLAIMS-1:0] wrong,
    output logic [shape::CLAIMS-1:0] wrong_in_program  // in a run that a program can repeat
);

  localparam int CHANNELS = shape::CHANNELS, WORDS = shape::WORDS;

  // The core's RVFI is `unsorted_`, and the monitor's has the oldest in the first channel.
  logic [3*CHANNELS-1:0] ranks;
  `include "core.svh"

  always_comb begin
    ranks = '0;
    for (int c = 0; c < CHANNELS; c++)
      for (int other = 0; other < CHANNELS; other++)
        if ({!unsorted_rvfi_valid[other], unsorted_rvfi_order[64*other+:16], other} <
            {!unsorted_rvfi_valid[c], unsorted_rvfi_order[64*c+:16], c})
          ranks[3*c+:3] = ranks[3*c+:3] + 3'd1;
  end

  logic [4:0] cycle = 5'd0;
  assign reset = cycle != shape::RESET_CYCLES;
  always_ff @(posedge clock) if (reset) cycle <= cycle + 5'd1;

  // What the solver chooses once

  (* anyconst *) logic [5*shape::SOURCES-1:0] watched_sources;
  wire [5*shape::WATCHED-1:0] watched_registers = {watched_register, watched_sources};
  (* anyconst *) logic [30*WORDS-1:0] watched_words;
  (* anyconst *) logic [32*WORDS-1:0] first_words;
  (* anyconst *) logic [31:1] watched_code;
  (* anyconst *) logic [15:0] code;
  (* anyconst *) logic any_policy;
  // Addresses that are 128 bytes apart share a word, so each has just one.
  (* anyconst *) logic [32*32-1:0] program_words;

  // The harness

  (* anyseq *) logic [32*shape::FETCH_WORDS-1:0] any_code;
  (* anyseq *) logic [31:0] any_data;
  (* anyseq *) logic [63:0] any_time;
  (* anyseq *) logic [2:0] any_lines;
  (* anyseq *) logic [1:0] any_ready, any_error;

  assign {reset_pc, ram_base}    = {shape::RESET_PC, shape::RAM_FIRST};
  assign ram_size                = shape::RAM_LAST - shape::RAM_FIRST + 32'd1;
  assign allow_misaligned        = any_policy;
  assign mtime                   = reset ? '0 : any_time;
  assign {irq_software, irq_timer, irq_external} = reset ? '0 : any_lines;
  assign {fetch_ready, data_ready} = reset ? '0 : any_ready;
  assign fetch_error = shape::HAS_fetch_error && fetch_ready && any_error[0];
  assign data_error  = shape::HAS_data_error && data_ready && any_error[1];
  assign fetch_rdata = fetch_ready && !fetch_error ? any_code : '0;
  assign data_rdata  = data_ready ? any_data : '0;

  // These are rules rather than gates, since a request may depend on an answer.
  logic was_harness, is_harness;
  assign is_harness = was_harness && (fetch_valid || !fetch_ready) && (data_valid || !data_ready) &&
      !(fetch_error && is_executable(fetch_addr)) && !(data_error && is_in_ram(data_addr));

  // The watched words are RAM that is outside the core.

  wire reads = data_ready && data_wmask == 4'd0;
  logic [WORDS-1:0] is_accessed, is_kept;
  logic [32*WORDS-1:0] words;
  for (genvar w = 0; w < WORDS; w++) begin : ram
    wire [31:0] address = {watched_words[30*w+:30], 2'd0};
    wire [31:0] held = words[32*w+:32];
    assign is_accessed[w] = data_ready && data_addr[31:2] == address[31:2];
    assign is_kept[w] = is_in_ram(address) && !is_internal(address) &&
                        !(is_accessed[w] && reads && data_rdata != held);
    always_ff @(posedge clock)
      if (reset) words[32*w+:32] <= first_words[32*w+:32];
      else if (is_accessed[w]) words[32*w+:32] <= held ^ (held ^ data_wdata) & lane_bits(data_wmask);
  end

  always_comb begin
    held_word = '0;
    for (int w = 0; w < WORDS; w++) if (is_accessed[w]) held_word = words[32*w+:32];
  end

  assign {first_address, first_word} = {watched_words[29:0], 2'd0, first_words[31:0]};

  logic words_were_kept, code_was_kept;
  wire words_are_kept = words_were_kept && &is_kept;

  // Fetches

  localparam logic [31:0] NOP = 32'h00000013, LUI_T0 = 32'h000002b7, JR_T0 = 32'h00028067;
  logic [shape::FETCH_WORDS-1:0] gives_code, gives_program;
  for (genvar i = 0; i < shape::FETCH_WORDS; i++) begin : rom
    wire [31:0] address = {fetch_addr[31:2], 2'd0} + 4 * i;
    wire [31:0] word = fetch_rdata[32*i+:32];
    assign gives_code[i] = address[31:2] != watched_code[31:2] || word[16*watched_code[1]+:16] == code;
    assign gives_program[i] = word == (is_in_code(address) ? program_words[32*address[6:2]+:32] :
                                       address == shape::RESET_PC ? shape::START | LUI_T0 :
                                       address == shape::RESET_PC + 32'd4 ? JR_T0 : NOP);
  end

  wire code_is_kept = code_was_kept && (!fetch_ready || &gives_code) &&
      is_executable({watched_code, 1'b0}) && !is_internal({watched_code, 1'b0}) &&
      !(data_ready && data_addr[31:2] == watched_code[31:2]);

  // A program is entered by a jump, so that a prologue can go before it. It has no device,
  // but a faulty core may reach for where there is nothing.

  logic was_program, has_started;
  wire is_program = was_program && words_are_kept && (!fetch_ready || &gives_program) &&
      (has_started || fetch_ready || !fetch_valid || reset) && !fetch_error &&
      (!data_ready || data_error || is_accessed != 0 && is_in_data(data_addr)) && any_lines == 3'd0;

  // Retirements

  logic [shape::HISTORY_BITS-1:0] past;
  logic [(CHANNELS+1)*shape::HISTORY_BITS-1:0] histories;
  logic [CHANNELS*shape::CLAIMS-1:0] tried_on, wrong_on;
  logic [CHANNELS-1:0] can_end_program;
  assign histories[0+:shape::HISTORY_BITS] = past;

  for (genvar c = 0; c < CHANNELS; c++) begin : channel
    riscvi_retirement retirement (
        .valid(rvfi_valid[c]), .trap(rvfi_trap[c]), .insn(rvfi_insn[32*c+:32]),
        .pc_rdata(rvfi_pc_rdata[32*c+:32]), .pc_wdata(rvfi_pc_wdata[32*c+:32]),
        .rs_addr({rvfi_rs3_addr[5*c+:5], rvfi_rs2_addr[5*c+:5], rvfi_rs1_addr[5*c+:5]}),
        .rs_rdata({rvfi_rs3_rdata[32*c+:32], rvfi_rs2_rdata[32*c+:32], rvfi_rs1_rdata[32*c+:32]}),
        .rd_addr(rvfi_rd_addr[5*c+:5]), .rd_wdata(rvfi_rd_wdata[32*c+:32]),
        .mem_addr(rvfi_mem_addr[32*c+:32]),
        .mem_rmask(rvfi_mem_rmask[4*c+:4]), .mem_wmask(rvfi_mem_wmask[4*c+:4]),
        .mem_rdata(rvfi_mem_rdata[32*c+:32]), .mem_wdata(rvfi_mem_wdata[32*c+:32]),
        .gpr_wmask(rvfi_gpr_wmask[32*c+:32]), .gpr_wdata(rvfi_gpr_wdata[1024*c+:1024]),
        .state(rvfi_state[shape::STATE_BITS*c+:shape::STATE_BITS]),
        .watched_registers, .watched_words, .bus_words(words), .words_are_kept,
        .watched_code, .code, .code_is_kept,
        .past(histories[shape::HISTORY_BITS*c+:shape::HISTORY_BITS]),
        .history(histories[shape::HISTORY_BITS*(c+1)+:shape::HISTORY_BITS]),
        .tried(tried_on[shape::CLAIMS*c+:shape::CLAIMS]),
        .wrong(wrong_on[shape::CLAIMS*c+:shape::CLAIMS]),
        .shows(shows[3*c+:3]), .is_misaligned(is_misaligned[c]), .misstores(misstores[c]),
        .can_end_program(can_end_program[c])
    );
  end

  always_comb begin
    {tried, wrong} = '0;
    for (int c = 0; c < CHANNELS; c++)
      if (!reset && is_harness) begin
        tried = tried | tried_on[shape::CLAIMS*c+:shape::CLAIMS];
        wrong = wrong | wrong_on[shape::CLAIMS*c+:shape::CLAIMS];
      end
  end
  assign wrong_in_program = is_program && &(can_end_program | ~rvfi_valid) ? wrong : '0;

  always_ff @(posedge clock)
    if (reset) begin
      {was_harness, words_were_kept, code_was_kept, was_program, has_started} <= 5'b11110;
      past <= {{33 * shape::WATCHED{1'b0}}, first_words, {WORDS{1'b1}}, shape::RESET_STATE,
               shape::RESET_PC, 6'b111000};
    end else begin
      {was_harness, words_were_kept, code_was_kept, was_program} <=
          {is_harness, words_are_kept, code_is_kept, is_program};
      has_started <= has_started || fetch_ready && is_in_code(fetch_addr);
      past <= histories[shape::HISTORY_BITS*CHANNELS+:shape::HISTORY_BITS];
    end

  // A row has had its chance if it is the first instruction, and nothing holds it up.

  logic [$clog2(shape::DEPTH+1)-1:0] age;
  logic [31:0] first_insn;
  logic [shape::ROWS-1:0] first_row;
  logic has_first, was_waiting;
  riscvi_asked first (.word(first_insn), .asked(first_row));
  wire is_waiting = was_waiting && rvfi_valid == 0 && fetch_ready == fetch_valid &&
      data_ready == data_valid && any_error == 2'd0 && any_lines == 3'd0 && !any_policy;
  assign late = !reset && has_first && is_waiting && age == shape::DEPTH - 1
                    ? {first_row, {shape::GENERAL{1'b0}}} : '0;

  always_ff @(posedge clock)
    if (reset) {age, has_first, was_waiting} <= 1;
    else begin
      {age, was_waiting} <= {age + 1'b1, is_waiting};
      if (!has_first && fetch_ready && fetch_addr[31:2] == shape::RESET_PC[31:2])
        {has_first, first_insn} <= {1'b1, fetch_rdata[31:0]};
    end

endmodule
