#include "utils/lib/toolchain.h"

#include "utils/lib/paths.h"

static void use_folder(Toolchain *toolchain, const char *folder,
                       bool extended) {
  toolchain->folder = g_canonicalize_filename(folder, NULL);
  toolchain->libraries = g_build_filename(toolchain->folder, "../lib", NULL);
  toolchain->extended = extended;
}

void toolchain_open_stock(Toolchain *toolchain) {
  use_folder(toolchain, RISCVI_STOCK_LLVM "/bin", false);
}

bool toolchain_open(Toolchain *toolchain, const char *folder, GError **error) {
  g_autofree char *ours = installed_path("llvm/bin");
  if (folder && !g_file_test(folder, G_FILE_TEST_IS_DIR))
    return FAIL(error, "--llvm %s: not a folder", folder);
  if (folder || g_file_test(ours, G_FILE_TEST_IS_DIR))
    use_folder(toolchain, folder ? folder : ours, true);
  else
    toolchain_open_stock(toolchain);
  return true;
}

void toolchain_clear(Toolchain *toolchain) {
  g_clear_pointer(&toolchain->folder, g_free);
  g_clear_pointer(&toolchain->libraries, g_free);
}

bool toolchain_require_extension(const Toolchain *toolchain, GError **error) {
  return toolchain->extended ||
         FAIL(error, "this riscvi was built without the extended LLVM: pass "
                     "--llvm DIR, or use --mode wrapper or --mode base");
}

static Strings *command_of(const char *path) {
  Strings *argv = strings_new();
  strings_add(argv, path);
  return argv;
}

Strings *toolchain_command(const Toolchain *toolchain, const char *tool,
                           GError **error) {
  g_autofree char *path = g_build_filename(toolchain->folder, tool, NULL);
  if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
    return command_of(path);
  (void)FAIL(error, "%s is missing from %s: %s", tool, toolchain->folder,
             toolchain->extended ? "--llvm takes a folder of LLVM tools"
                                 : "install clang-19, lld-19 and llvm-19");
  return NULL;
}

Strings *system_command(const char *program, const char *package,
                        GError **error) {
  g_autofree char *path = g_find_program_in_path(program);
  if (path)
    return command_of(path);
  (void)FAIL(error, "%s is missing: install %s", program, package);
  return NULL;
}
