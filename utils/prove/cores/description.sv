// What a word must do, by the descriptions. rows.c writes the two included
// texts from the rows: their values, and a case for each.
//
// Sources, writes and accesses are lists, with the first in the lowest bits.
// Writes and accesses are in the order in which they happen.

module riscvi_description (
    input  logic [31:0]                    word,       // a compressed one is expanded
    input  logic [31:0]                    pc,
    input  logic [31:0]                    following,  // the address after it
    input  logic [shape::STATE_BITS-1:0]   old_state,
    input  logic [32*shape::SOURCES-1:0]   source_values,
    input  logic [32*shape::ACCESSES-1:0]  load_values,

    output logic                           is_legal,
    output logic                           is_opaque,     // its behaviour is the hart's own
    output logic                           is_excluded,   // it is assumed not to run
    output logic                           is_loaded,
    output logic                           is_atomic,
    output logic                           is_final,      // as isa_access_is_final has it
    output logic                           is_csr,
    output logic                           leaves,        // an opaque one may not go on at `following`
    output logic                           may_store,
    output logic                           hides_results, // it has more than plain RVFI shows
    output logic                           reads_state,
    output logic                           writes_state,
    output logic [2:0]                     must_name,     // as must_name_source has it
    output logic [5*shape::SOURCES-1:0]    source_numbers,
    output logic [4:0]                     result_number,
    output logic [shape::WRITES-1:0]       writes,
    output logic [5*shape::WRITES-1:0]     write_numbers,
    output logic [32*shape::WRITES-1:0]    write_values,
    output logic [shape::ACCESSES-1:0]     loads,
    output logic [shape::ACCESSES-1:0]     stores,
    output logic [32*shape::ACCESSES-1:0]  addresses,
    output logic [4*shape::ACCESSES-1:0]   sizes,         // a bit for each byte
    output logic [32*shape::ACCESSES-1:0]  store_values,
    output logic [31:0]                    next_pc,
    output logic                           raises,
    output logic                           always_raises,
    output logic [shape::STATE_BITS-1:0]   new_state
);

  `include "values.svh"

  always_comb begin
    {is_opaque, is_excluded, is_loaded, is_atomic, is_final, is_csr, leaves} = '0;
    {may_store, hides_results, reads_state, writes_state, must_name, raises, always_raises} = '0;
    source_numbers = '0;
    result_number  = '0;
    writes         = '0;
    write_numbers  = '0;
    write_values   = '0;
    loads          = '0;
    stores         = '0;
    addresses      = '0;
    sizes          = '0;
    store_values   = '0;
    is_legal       = 1'b0;
    next_pc        = following;
    new_state      = old_state;
    // At most one case holds. A casez would take Yosys ten times as long.
    `include "cases.svh"
  end

endmodule
