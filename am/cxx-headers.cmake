# The target has no C++ library. Its <cstdio> and the like are written here:
# each includes the C header and brings the listed names into namespace std.
# <cmath> and <cstdlib>, which also add overloads, are in include/.

function(am_cxx_header c_name)
  foreach(name IN LISTS ARGN)
    string(APPEND usings "using ::${name};\n")
  endforeach()
  file(CONFIGURE OUTPUT ${am_stage}/include/c${c_name} CONTENT
    "#include <${c_name}.h>\n\nnamespace std {\n${usings}}\n" @ONLY)
endfunction()

am_cxx_header(assert)
am_cxx_header(ctype isalnum isalpha iscntrl isdigit isgraph islower isprint
  ispunct isspace isupper isxdigit tolower toupper)
am_cxx_header(errno)
am_cxx_header(float)
am_cxx_header(inttypes)
am_cxx_header(limits)
am_cxx_header(stdarg va_list)
am_cxx_header(stddef max_align_t ptrdiff_t size_t)
am_cxx_header(stdint int8_t int16_t int32_t int64_t intmax_t intptr_t
  uint8_t uint16_t uint32_t uint64_t uintmax_t uintptr_t)
am_cxx_header(stdio FILE fclose fflush fgetc fgets fopen fprintf fputc fputs
  fread fscanf fseek ftell fwrite getchar perror printf putchar puts scanf
  size_t snprintf sprintf sscanf vfprintf vprintf vsnprintf)
am_cxx_header(string memchr memcmp memcpy memmove memset size_t strcat strchr
  strcmp strcpy strcspn strerror strlen strncat strncmp strncpy strpbrk strrchr
  strspn strstr strtok)
am_cxx_header(time clock clock_t difftime time time_t)
