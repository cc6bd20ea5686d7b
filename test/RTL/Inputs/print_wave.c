// print-wave FILE SIGNAL: prints an FST file's span, and a signal's changes.

#include <fstapi.h>
#include <inttypes.h>

static void print_change(void *unused, uint64_t time, fstHandle handle,
                         const unsigned char *bits) {
  (void)unused, (void)handle;
  printf("%" PRIu64 ": 0x%llx\n", time, strtoull((const char *)bits, NULL, 2));
}

int main(int argc, char **argv) {
  void *file = argc == 3 ? fstReaderOpen(argv[1]) : NULL;
  if (!file)
    return 2;
  printf("from %" PRIu64 " to %" PRIu64 "\n", fstReaderGetStartTime(file),
         fstReaderGetEndTime(file));
  for (struct fstHier *node; (node = fstReaderIterateHier(file));)
    if (node->htyp == FST_HT_VAR &&
        strncmp(node->u.var.name, argv[2], strlen(argv[2])) == 0)
      fstReaderSetFacProcessMask(file, node->u.var.handle);
  fstReaderIterBlocks(file, print_change, NULL, NULL);
  fstReaderClose(file);
  return 0;
}
