// Chooses what to prove, and has the circuits made.

#include "utils/prove/cores/cores.h"

#include "utils/lib/our_core.h"
#include "utils/probe/rows.h"
#include "utils/prove/cores/btor.h"
#include "utils/prove/cores/netlist.h"
#include "utils/prove/cores/rounds.h"

static const char *const claim_names[] = {
    [CLAIM_ILLEGAL] = "illegal", [CLAIM_REGISTERS] = "registers",
    [CLAIM_PC] = "pc",           [CLAIM_FETCH] = "fetch",
    [CLAIM_MEMORY] = "memory",   [CLAIM_STATE] = "state",
};

typedef struct {
  const CoreClaim *claim;
  CoreDesign ours;
  Isa isa;
  GArray *ports;
  GPtrArray *rows, *running;
  Monitor monitor;
  GArray *bits; // of the monitor's outputs, for each proof
  char *path;   // of the BTOR2 file
  Aig *aig, *rough;
  GError *obstacle; // to every proof, if there is no `aig`
} Campaign;

static void campaign_clear(Campaign *campaign) {
  g_clear_pointer(&campaign->ours.arguments, g_ptr_array_unref);
  g_array_unref(campaign->ports);
  g_ptr_array_unref(campaign->rows);
  g_ptr_array_unref(campaign->running);
  g_array_unref(campaign->bits);
  g_free(campaign->path);
  g_clear_pointer(&campaign->aig, aig_free);
  g_clear_pointer(&campaign->rough, aig_free);
  g_clear_error(&campaign->obstacle);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Campaign, campaign_clear)

// What to prove

static bool choose_core(Campaign *campaign, GError **error) {
  const CoreDesign *design = campaign->claim->design;
  campaign->monitor = (Monitor){.design = design ? design : &campaign->ours,
                                .is_ours = !design,
                                .ports = campaign->ports,
                                .isa = &campaign->isa,
                                .rows = campaign->rows,
                                .running = campaign->running,
                                .depth = campaign->claim->depth};
  isa_default(&campaign->isa, loaded_catalog());
  Error cause;
  if (design)
    return !design->isa ||
           isa_parse(&campaign->isa, loaded_catalog(), design->isa, &cause) ||
           FAIL(error, "--isa: %s", cause.text);
  return our_core_design(&campaign->ours, error);
}

// No solver gets through these in a useful time, unless it finds them wrong.
static bool is_too_hard(const IsaRow *row) {
  return !row->vendor && matches("^(mul|div|rem|clmul)", row->name);
}

// A vendor's row has a name before a standard one does, as in --insns anywhere.
static bool is_named(const Isa *isa, const IsaRow *row, const char *name) {
  const IsaRow *vendor = isa_find_vendor_row(isa->catalog, name);
  return g_ascii_strcasecmp(name, row->extension) == 0 ||
         (isa_row_is_named(row, name) &&
          (row->vendor || !vendor || !isa_has_row(isa, vendor)));
}

// An extension's CSRs are reached by the standard instructions.
static bool serves_extension(const Isa *isa, const IsaRow *row,
                             const char *name) {
  const IsaCatalog *catalog = isa->catalog;
  for (size_t i = 0; row_accesses_csr(row) && i < catalog->state_count; i++)
    if (catalog->states[i].csr >= 0 &&
        g_ascii_strcasecmp(name, catalog->states[i].extension) == 0)
      return true;
  return false;
}

static bool add_named(const Isa *isa, const char *name, bool *is_asked,
                      GError **error) {
  bool is_known = false, is_provable = false;
  for (size_t i = 0; i < isa->catalog->row_count; i++) {
    const IsaRow *row = isa->catalog->rows[i];
    if (!isa_has_row(isa, row) ||
        !(is_named(isa, row, name) || serves_extension(isa, row, name)))
      continue;
    is_known = true;
    is_provable |= is_asked[i] = row_is_described(isa, row);
  }
  return is_provable || g_ascii_strcasecmp(name, "none") == 0 ||
         FAIL(error,
              is_known ? "--insns: no description says what %s does"
                       : "--insns: the core has no instruction or extension %s",
              name);
}

// Why the row cannot be proved, or NULL.
static char *refuse_row(const Campaign *campaign, const IsaRow *row) {
  g_autofree char *why =
      campaign->monitor.is_ours ? our_core_refusal(row) : NULL;
  return why ? g_strconcat("our core cannot carry it: ", why, NULL)
             : g_strdup(monitor_refusal(&campaign->isa, row));
}

// Otherwise a row would be proved only on the state that reset gives.
static void run_writers_of_state(Campaign *campaign) {
  bool is_read = false;
  for (guint i = 0; i < campaign->running->len; i++) {
    const IsaRow *row = campaign->running->pdata[i];
    is_read |= row_has_state(row) || row_accesses_csr(row);
  }
  const Isa *isa = &campaign->isa;
  for (size_t i = 0; is_read && i < isa->catalog->row_count; i++) {
    const IsaRow *row = isa->catalog->rows[i];
    if (!row->writes_state || !isa_has_row(isa, row) ||
        g_ptr_array_find(campaign->rows, row, NULL))
      continue;
    g_autofree char *refusal = refuse_row(campaign, row);
    if (!refusal)
      g_ptr_array_add(campaign->running, (void *)row);
  }
}

// The vendor rows that are not to be proved may be unfinished, so they are
// assumed not to run, unless they are needed.
static bool choose_rows(Campaign *campaign, GError **error) {
  const Isa *isa = &campaign->isa;
  const char *insns = campaign->claim->insns;
  bool is_asked[ISA_MAX_ROWS] = {false};
  g_auto(GStrv) names = g_strsplit_set(insns ? insns : "", ", ", 0);
  for (char **name = names; *name; name++)
    if (**name && !add_named(isa, *name, is_asked, error))
      return false;
  bool omits = false;
  for (size_t i = 0; i < isa->catalog->row_count; i++) {
    const IsaRow *row = isa->catalog->rows[i];
    omits |= !insns && isa_has_row(isa, row) && is_too_hard(row);
    if (!isa_has_row(isa, row) ||
        !(insns ? is_asked[i]
                : row_is_described(isa, row) && !is_too_hard(row)))
      continue;
    g_autofree char *refusal = refuse_row(campaign, row);
    g_ptr_array_add(campaign->rows, (void *)row);
    if (!refusal)
      g_ptr_array_add(campaign->running, (void *)row);
  }
  run_writers_of_state(campaign);
  if (omits)
    fputs("riscvi: note: the standard multiplications and divisions are not "
          "tried unless --insns names them\n",
          stderr);
  return true;
}

static bool can_claim(const Monitor *monitor, Claim claim) {
#define HAS(name) monitor_port_bits(monitor, "rvfi_" name)
  switch (claim) {
  case CLAIM_REGISTERS:
    return (HAS("rs1_addr") && HAS("rs1_rdata")) ||
           (HAS("rs2_addr") && HAS("rs2_rdata"));
  case CLAIM_MEMORY:
    return HAS("mem_addr") && HAS("mem_rmask") && HAS("mem_wmask") &&
           HAS("mem_rdata") && HAS("mem_wdata");
  case CLAIM_STATE:
    return HAS("state");
  default:
    return true;
  }
#undef HAS
}

static void add_proof(Campaign *campaign, Proofs *proofs, const char *name,
                      unsigned bit) {
  g_ptr_array_add(proofs, proof_new(name));
  g_array_append_val(campaign->bits, bit);
}

// Where RVFI does not show sources or loads, the rows' own claims cover them.
static Proofs *list_proofs(Campaign *campaign) {
  Proofs *proofs = proofs_new();
  if (!campaign->aig) {
    add_proof(campaign, proofs, campaign->monitor.design->top, 0);
    return proofs;
  }
  for (guint i = 0; i < campaign->rows->len; i++) {
    const IsaRow *row = campaign->rows->pdata[i];
    bool is_shadowed =
        !row->vendor && !is_named(&campaign->isa, row, row->name);
    g_autofree char *name =
        is_shadowed ? g_strconcat(row->extension, ".", row->name, NULL)
                    : g_strdup(row_label(row));
    add_proof(campaign, proofs, name, CLAIM_FIRST_ROW + i);
    Proof *proof = proofs->pdata[i];
    json_set_text(proof->facts, "instruction", row->mnemonic);
    g_autofree char *refusal = refuse_row(campaign, row);
    if (refusal)
      proof_conclude(proof, PROOF_NOT_PROVED, "%s", refusal);
  }
  for (Claim claim = 0; claim < CLAIM_FIRST_ROW; claim++)
    if (can_claim(&campaign->monitor, claim) &&
        (claim != CLAIM_MEMORY || campaign->claim->has_memory ||
         campaign->monitor.is_ours))
      add_proof(campaign, proofs, claim_names[claim], claim);
  return proofs;
}

// The circuit

static bool check_ports(const Campaign *campaign, GError **error) {
  const Monitor *monitor = &campaign->monitor;
  const CoreDesign *design = monitor->design;
  if (!ports_check(design->top, campaign->ports, &design->waivers, error))
    return false;
  unsigned bits = monitor_port_bits(monitor, "rvfi_state") /
                  monitor_port_bits(monitor, "rvfi_valid");
  unsigned needed = state_offset(monitor->isa, loaded_catalog()->cell_count);
  return !bits || bits == needed ||
         FAIL(error, "%s: rvfi_state has %u bits, and must have %u",
              design->top, bits, needed);
}

// What Verilator or the harness would refuse too is an error, and what only
// Yosys does is an obstacle.
static bool build_circuit(Campaign *campaign, GError **error) {
  const Monitor *monitor = &campaign->monitor;
  unsigned seconds = MAX(campaign->claim->seconds, DEFAULT_CORE_SECONDS);
  g_autofree char *sources = verilate_preprocess(monitor->design, error);
  if (!sources)
    return false;
  g_autofree char *netlist = netlist_elaborate(
      monitor->design, seconds, campaign->ports, &campaign->obstacle);
  if (netlist && !check_ports(campaign, error))
    return false;
  if (netlist && !monitor_port_bits(monitor, "rvfi_insn"))
    (void)FAIL(&campaign->obstacle, "a proof cannot do without rvfi_insn");
  else if (netlist)
    campaign->path =
        netlist_with_monitor(netlist, monitor, seconds, &campaign->obstacle);
  if (campaign->path)
    campaign->rough =
        btor_read_rough(campaign->path, NULL, &campaign->obstacle);
  if (campaign->rough)
    campaign->aig = btor_read(campaign->path, &campaign->obstacle);
  return process_check_not_interrupted(error);
}

static bool report_obstacle(Proof *proof, size_t index G_GNUC_UNUSED,
                            void *data, GError **error G_GNUC_UNUSED) {
  const Campaign *campaign = data;
  proof_conclude(proof, PROOF_NOT_PROVED, "%s", campaign->obstacle->message);
  return true;
}

Proofs *prove_core(const CoreClaim *claim, FILE *out, GError **error) {
  g_auto(Campaign)
      campaign = {.claim = claim,
                  .ports = g_array_new(FALSE, FALSE, sizeof(Port)),
                  .rows = g_ptr_array_new(),
                  .running = g_ptr_array_new(),
                  .bits = g_array_new(FALSE, FALSE, sizeof(unsigned))};
  if (!choose_core(&campaign, error) || !choose_rows(&campaign, error) ||
      !build_circuit(&campaign, error))
    return NULL;
  g_autoptr(Proofs) proofs = list_proofs(&campaign);
  Circuits circuits = {&campaign.monitor, campaign.path, campaign.aig,
                       campaign.rough};
  bool has_run =
      campaign.aig
          ? run_rounds(claim, &circuits, proofs, campaign.bits, out, error)
          : proofs_run(proofs, report_obstacle, &campaign, out, error);
  return has_run ? g_steal_pointer(&proofs) : NULL;
}
