# The target has no C++ library. Its <cstdio> and the like are written here:
# each includes the C header and brings the listed names into namespace std.
# <cmath>, <cstddef> and <cstdlib>, which add more, are in include/.

function(am_cxx_header c_name)
  foreach(name IN LISTS ARGN)
    string(APPEND usings "using ::${name};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${am_stage}/include/c${c_name} CONTENT
    "#include <${c_name}.h>\n\nnamespace std {\n${usings}}\n" @ONLY)
endfunction()

foreach(bits 8 16 32 64)
  foreach(kind int uint int_least uint_least int_fast uint_fast)
    list(APPEND sized_integers ${kind}${bits}_t)
  endforeach()
endforeach()

am_cxx_header(assert)
am_cxx_header(ctype isalnum isalpha isblank iscntrl isdigit isgraph islower
  isprint ispunct isspace isupper isxdigit tolower toupper)
am_cxx_header(errno)
am_cxx_header(float)
am_cxx_header(inttypes)
am_cxx_header(limits)
am_cxx_header(setjmp jmp_buf longjmp)
am_cxx_header(signal raise sig_atomic_t signal)
am_cxx_header(stdarg va_list)
am_cxx_header(stdint ${sized_integers} intmax_t intptr_t uintmax_t uintptr_t)
am_cxx_header(stdio FILE clearerr fclose feof ferror fflush fgetc fgetpos fgets
  fopen fpos_t fprintf fputc fputs fread freopen fscanf fseek fsetpos ftell
  fwrite getc getchar perror printf putc putchar puts remove rename rewind scanf
  setbuf setvbuf size_t snprintf sprintf sscanf tmpfile ungetc vfprintf vfscanf
  vprintf vsnprintf vsprintf vsscanf)
am_cxx_header(string memchr memcmp memcpy memmove memset size_t strcat strchr
  strcmp strcpy strcspn strerror strlen strncat strncmp strncpy strpbrk strrchr
  strspn strstr strtok)
am_cxx_header(time asctime clock clock_t ctime difftime gmtime localtime mktime
  strftime time time_t timespec tm)
