#include "utils/probe/listing.h"

#include "utils/lib/paths.h"
#include "utils/probe/assembly.h"
#include "utils/probe/rows.h"

#include <inttypes.h>

static int by_address(const void *a, const void *b,
                      void *unused G_GNUC_UNUSED) {
  return (a > b) - (a < b);
}

GTree *slots_new(void) {
  return g_tree_new_full(by_address, NULL, NULL, g_free);
}

void slots_insert(GTree *slots, uint32_t address, Slot slot) {
  g_tree_insert(slots, GUINT_TO_POINTER(address),
                g_memdup2(&slot, sizeof slot));
}

typedef struct {
  Assembly out;
  GByteArray *image;
  uint32_t base;
  unsigned nops; // that are yet to be written
} Writer;

static void flush_nops(Writer *writer) {
  if (writer->nops == 1)
    emit(&writer->out, "nop");
  else
    emit_nops(&writer->out, writer->nops);
  writer->nops = 0;
}

static void write_instruction(Assembly *out, const Slot *slot) {
  IsaInsn insn;
  char text[ISA_TEXT_SIZE];
  isa_disassemble(isa_of_all_rows(), slot->word, NULL, text);
  if (!slot->is_subject && isa_decode(isa_of_all_rows(), slot->word, &insn) &&
      g_str_equal(insn.row->extension, "i") && !insn.row->jumps)
    emit(out, "%s", text);
  else if (isa_word_length(slot->word) == 2)
    emit(out, ".half 0x%04x     # %s", slot->word, text);
  else
    emit(out, ".word 0x%08x # %s", slot->word, text);
}

static gboolean write_slot(void *address, void *value, void *data) {
  Writer *writer = data;
  const Slot *slot = value;
  uint32_t offset = GPOINTER_TO_UINT(address) - writer->base;
  uint32_t gap = offset - writer->image->len;
  if (gap || slot->label || slot->word != NOP_WORD)
    flush_nops(writer);
  if (gap) {
    emit_line(&writer->out, "  .org 0x%x", offset);
    g_byte_array_set_size(writer->image, offset);
    memset(writer->image->data + offset - gap, 0, gap);
  }
  if (slot->label)
    emit_line(&writer->out, "%s:", slot->label);
  if (slot->word == NOP_WORD)
    writer->nops++;
  else
    write_instruction(&writer->out, slot);
  g_byte_array_append(writer->image, (const guint8 *)&slot->word,
                      isa_word_length(slot->word));
  return FALSE;
}

void listing_write(Listing *listing, GTree *slots, uint32_t ram_base) {
  Writer writer = {.out.text = g_string_new("  .globl _start\n_start:\n"),
                   .image = g_byte_array_new(),
                   .base = ram_base};
  g_tree_foreach(slots, write_slot, &writer);
  flush_nops(&writer);
  listing->image = writer.image;
  listing->assembly = g_string_free(writer.out.text, FALSE);
}

void listing_clear(Listing *listing) {
  g_clear_pointer(&listing->image, g_byte_array_unref);
  g_clear_pointer(&listing->assembly, g_free);
  g_clear_pointer(&listing->steps, g_ptr_array_unref);
  g_clear_pointer(&listing->path, g_ptr_array_unref);
}

Strings *listing_options(const Listing *listing) {
  guint retired = 0;
  for (guint i = 0; i < listing->path->len; i++)
    retired += steps_at(listing->path, i)->ending == ISA_COMPLETED;
  Strings *options = strings_new();
  strings_add_format(options, "--max-inst=%u",
                     listing->halts ? (retired / 1000 + 2) * 1000 : retired);
  if (listing->a0)
    strings_add_format(options, "--expect-a0=0x%" PRIx32, listing->a0);
  return options;
}

bool listing_run(const Listing *listing, const Machine *machine,
                 const char *const *options, Outcome *outcome, GError **error) {
  g_autofree char *image = scratch_write_bytes(
      "snippet.bin", listing->image->data, listing->image->len, error);
  if (!image)
    return false;
  g_autoptr(Strings) extra = listing_options(listing);
  strings_add(extra, "--bin", image);
  strings_add_vector(extra, options);
  bool ran = machine_run(machine, NULL, (const char *const *)extra->pdata, NULL,
                         outcome, error);
  remove(image);
  return ran;
}
