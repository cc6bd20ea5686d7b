// Freestanding C++: static objects, new and delete, virtual calls.

// RUN: %{cc} %s -o %t.elf && %{run} %t.elf | FileCheck %s
// RUN: %{cc} -O0 %s -o %t.elf && %{run} %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} %t.elf | FileCheck %s %}
// RUN: %{run} --expect-a0 134 %t.elf -- more | FileCheck %s --check-prefix=FULL
// RUN: %{cc} --am -fthreadsafe-statics %s -o %t.elf && %{run} %t.elf -- x | FileCheck %s
// RUN: %riscvi cc --mode base --compiler gcc %s -o %t.elf && %{run} %t.elf | FileCheck %s

// CHECK:      +global +local +heap -heap +placed -placed +thread
// CHECK-SAME: sum 6, aligned 1, nothrow 1 -thread -local -global
// FULL: new: out of memory

#include <klib.h>

#include <cassert>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <cinttypes>
#include <climits>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <initializer_list>
#include <new>

struct Base {
  virtual ~Base() = default;
  virtual int weight() const = 0;
  virtual void copy(std::nullptr_t, std::uint_fast8_t) = delete;
};

struct Noisy : Base {
  const char *name;
  explicit Noisy(const char *text) : name(text) { std::printf("+%s ", name); }
  ~Noisy() override { std::printf("-%s ", name); }
  int weight() const override { return 1; }
};

struct alignas(128) Line {
  char bytes[128];
};

static Noisy global("global");

static const Base &local() {
  static Noisy object("local");
  return object;
}

static_assert(sizeof std::sqrt(2.0f) == sizeof(float) &&
                  sizeof std::sqrt(2) == sizeof(double),
              "");

static int run(bool exhaust) {
  if (std::abs(-1.5) != 1.5 || std::pow(2.0f, 3.0f) != 8)
    return 1;
  int sum = 0;
  for (int factor : {1, 2, 3})
    sum += factor * local().weight();
  Base *volatile on_heap = new Noisy("heap");
  delete on_heap;
  alignas(Noisy) char room[sizeof(Noisy)];
  (new (room) Noisy("placed"))->~Noisy();
  thread_local Noisy per_thread("thread");

  Line *volatile lines = new Line[3];
  char *volatile huge = new (std::nothrow) char[1 << 30];
  std::printf("sum %d, aligned %d, nothrow %d ", sum,
              reinterpret_cast<std::uintptr_t>(lines) % 128 == 0, !huge);
  delete[] lines;
  delete[] huge;
  huge = exhaust ? new char[1 << 30] : nullptr;
  delete[] huge;
  return 0;
}

#ifdef __ISA__
int main(const char *args) { return run(std::strcmp(args, "x") != 0); }
#else
int main(int argc, char **) { return run(argc > 1); }
#endif
