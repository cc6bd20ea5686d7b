#include "utils/bisect/shrink.h"

#include "lib/support/image.h"
#include "utils/lib/paths.h"
#include "utils/probe/listing.h"

#include <inttypes.h>

enum { MAX_IMAGE = 1 << 20, MAX_WORDS_LEFT = 128, SLACK = 256 };
// In instructions. Starting a machine costs about as much as so many.
enum { BUDGET = 40 * 1000 * 1000, START_UP = 25 * 1000 };

void shrink_clear(Shrink *shrink) {
  g_clear_pointer(&shrink->words, g_array_unref);
}

static bool write_image(void *context, uint32_t address, const void *bytes,
                        size_t size) {
  Shrink *shrink = context;
  size_t offset = address - shrink->bisection->board.ram_base;
  if (offset + size > MAX_IMAGE)
    return false;
  g_array_set_size(shrink->words,
                   MAX(shrink->words->len, (offset + size + 3) / 4));
  memcpy(shrink->words->data + offset, bytes, size);
  return true;
}

static bool load(Shrink *shrink, const char *elf) {
  const Board *board = &shrink->bisection->board;
  GuestMemory memory = {shrink, board->ram_base, board->ram_size, NULL,
                        write_image};
  shrink->words = g_array_new(FALSE, TRUE, sizeof(uint32_t));
  Image image;
  uint32_t entry = 0;
  bool loaded = image_read(&image, elf, IMAGE_ELF, &(Error){0}) &&
                image_load(&image, &memory, &entry, &(Error){0});
  image_free(&image);
  return loaded && entry == board->ram_base;
}

static bool shows_in(Shrink *shrink, const GArray *words, uint64_t *retired) {
  Bisection *bisection = shrink->bisection;
  g_autofree char *image =
      bisection->error
          ? NULL
          : scratch_write_bytes("shrunk.bin", words->data, 4L * words->len,
                                &bisection->error);
  if (!image)
    return false;
  g_autofree char *limit =
      g_strdup_printf("--max-inst=%" PRIu64, shrink->limit);
  bool shows = shrink->test(bisection, STRINGS("--bin", image, limit), retired);
  shrink->spent += START_UP + *retired;
  remove(image);
  return shows;
}

// The indices of the zeros, or of the other words that are no NOPs.
static GArray *list_words(const Shrink *shrink, bool zeros) {
  GArray *left = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < shrink->words->len; i++) {
    uint32_t word = g_array_index(shrink->words, uint32_t, i);
    if (!word == zeros && word != NOP_WORD)
      g_array_append_val(left, i);
  }
  return left;
}

static bool try_blanking(Shrink *shrink, const guint *indices, guint count) {
  g_autoptr(GArray) words = g_array_copy(shrink->words);
  for (guint i = 0; i < count; i++)
    g_array_index(words, uint32_t, indices[i]) = NOP_WORD;
  uint64_t retired = 0;
  if (shrink->spent > BUDGET || !shows_in(shrink, words, &retired))
    return false;
  g_array_unref(shrink->words);
  shrink->words = g_steal_pointer(&words);
  shrink->limit = MIN(shrink->limit, retired + SLACK);
  return true;
}

// Gives the number of words that are left. Zeros trap once a jump over them has
// gone, and would keep a handler in the program.
static guint blank_chunks(Shrink *shrink) {
  g_autoptr(GArray) zeros = list_words(shrink, true);
  if (zeros->len)
    try_blanking(shrink, (const guint *)zeros->data, zeros->len);
  g_autoptr(GArray) left = list_words(shrink, false);
  for (guint size = left->len / 2; size > 0; size /= 2)
    for (guint first = 0; first < left->len;) {
      guint count = MIN(size, left->len - first);
      if (try_blanking(shrink, &g_array_index(left, guint, first), count))
        g_array_remove_range(left, first, count);
      else
        first += count;
    }
  return left->len;
}

bool shrink_program_shows(Shrink *shrink) {
  return shows_in(shrink, shrink->words, &(uint64_t){0});
}

bool shrink_program(Shrink *shrink, const char *elf) {
  shrink->limit += SLACK;
  if (!load(shrink, elf) || !shrink_program_shows(shrink))
    return false;
  guint before = G_MAXUINT, left = blank_chunks(shrink);
  for (; left < before; left = blank_chunks(shrink))
    before = left;
  return left <= MAX_WORDS_LEFT;
}

char *shrink_assembly(const Shrink *shrink) {
  uint32_t base = shrink->bisection->board.ram_base;
  const uint16_t *halves = (const uint16_t *)shrink->words->data;
  g_autoptr(GTree) slots = slots_new();
  for (guint i = 0, count = 2 * shrink->words->len; i < count;) {
    Slot slot = {.word = halves[i], .is_subject = true};
    uint32_t address = base + 2 * i++;
    if (isa_word_length(slot.word) == 4 && i < count)
      slot.word |= (uint32_t)halves[i++] << 16;
    if (slot.word)
      slots_insert(slots, address, slot);
  }
  g_auto(Listing) listing = {0};
  listing_write(&listing, slots, base);
  return g_steal_pointer(&listing.assembly);
}

bool shrink_passes_without(Shrink *shrink, uint32_t address) {
  g_autoptr(GArray) words = g_array_copy(shrink->words);
  guint index = (address - shrink->bisection->board.ram_base) / 4;
  if (index >= words->len)
    return false;
  g_array_index(words, uint32_t, index) = NOP_WORD;
  return !shows_in(shrink, words, &(uint64_t){0}) && !shrink->bisection->error;
}
