// An instrumented matcher names each pattern on dbgs(), where it would disturb
// the tests and be lost. The linker puts this function in place of that one,
// and each process then writes a log of its own into LOG_FOLDER.

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static int createLog() {
  int FD = -1;
  SmallString<128> Path;
  if (std::error_code EC =
          sys::fs::createUniqueFile(LOG_FOLDER "/%%%%%%%%.log", FD, Path))
    report_fatal_error(Twine("cannot write in " LOG_FOLDER ": ") +
                       EC.message());
  return FD;
}

raw_ostream &getLog() __asm__("__wrap__ZN4llvm4dbgsEv");

raw_ostream &getLog() {
  static raw_fd_ostream Log(createLog(), /*shouldClose=*/true,
                            /*unbuffered=*/true);
  return Log;
}
