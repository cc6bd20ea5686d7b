// An embedded file is a read-only file that needs no host: QEMU has no doorbell.

// RUN: printf 'one\ntwo' > %t.txt
// RUN: %riscvi cc --mode base --embed data/list.txt=%t.txt %s -o %t.elf
// RUN: %{qemu} %t.elf | FileCheck %s
// RUN: %if rtl %{ %{run-rtl} %t.elf | FileCheck %s %}

// It hides a host file of the same name.
// RUN: mkdir -p %t.dir/data && echo host > %t.dir/data/list.txt
// RUN: %{run} --dir %t.dir %t.elf | FileCheck %s

// RUN: %{status 2} %{cc} --embed ./a.b=%s --embed a_b=%s %s 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: --embed a_b={{.*}}: another file has the symbol a_b
// RUN: %{status 2} %{cc} --embed a=%t.absent %s 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: .absent is not a file

// CHECK:      7 bytes: one
// CHECK-NEXT: two
// CHECK-NEXT: from 4: two

#include "Inputs/expect.h"

#include <errno.h>

extern const char data_list_txt[];
extern const size_t data_list_txt_size;

int main(void) {
  printf("%zu bytes: %s\n", data_list_txt_size, data_list_txt);
  EXPECT(!fopen("data/list.txt", "r+") && errno == EROFS);

  FILE *file = fopen("./data/list.txt", "r");
  char text[32] = "";
  EXPECT(file && fseek(file, 100, SEEK_SET) == 0 && fgetc(file) == EOF);
  EXPECT(fseek(file, -3, SEEK_END) == 0);
  long position = ftell(file);
  EXPECT(fread(text, 1, sizeof text, file) == 3);
  printf("from %ld: %s\n", position, text);
  return fclose(file);
}
